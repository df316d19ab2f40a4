import { html, nothing, type TemplateResult } from "lit";
import type { OddsReply } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { idsOf, isAtRisk, offers } from "../creatures";
import { oddsBadge } from "../odds/badge";
import { hasOdds, type SurvivalFigures, sayChance } from "../odds/figures";
import { emptyState } from "../parts/controls";
import { deadline, sayCare } from "../parts/identity";
import { Question } from "../question";
import type { Session } from "../session";
import { Report } from "./report";
import { suggestion } from "./suggestion";
import { Ward } from "./ward";

const needsTreatment = (creature: Creature) =>
  isAtRisk(creature) || creature.details.care !== null || offers(creature, "first_aid");

/** After a fight: who treats whom, and time run forward until something changes. */
export class Triage {
  readonly #ward: Ward;
  readonly #odds: Question<OddsReply>;
  readonly #report: Report;

  constructor(
    readonly session: Session,
    readonly figures: SurvivalFigures,
  ) {
    this.#ward = new Ward(session, needsTreatment);
    this.#odds = new Question(session);
    this.#report = new Report(session, this.#ward);
  }

  render(): TemplateResult {
    const { session } = this;
    const ward = this.#ward;
    ward.admit();
    this.figures.fillIn(ward.patients);
    const who = idsOf(ward.patients.filter(hasOdds));
    const odds = who.length
      ? this.#odds.about(who, () => session.client.ask({ type: "odds", who }))
      : null;
    const watch = idsOf(ward.patients.filter((each) => isAtRisk(each) || each.details.care));
    const { paused } = session.world.settings;
    const step = { do: "triage", watch } as const;
    const run = this.#report.runButton(say("panel.triage.run"), step, paused || watch.length === 0);
    // The odds also know of healers who are only stunned, or who can treat only themselves.
    const choices = Object.values(odds?.value?.odds ?? {}).flatMap((each) => each.choices);
    const hasHealers = ward.hasHealers || choices.some(({ healer }) => healer);
    const advice = hasHealers ? watch.length === 0 && "pick_healer" : "no_healers";
    const hint = advice
      ? html`<p class="hint padded">${say(`panel.triage.${advice}`)}</p>`
      : nothing;
    const list = () =>
      ward.list(
        (patient) => html`${deadline(session, patient)} <span>${sayCare(session, patient)}</span>`,
        (patient) => this.#controls(patient, odds?.current ? odds.value : undefined),
      );
    return html`<div class="toolbar cluster">
        ${ward.scopeSwitch()}<div class="trailing">${run}</div>
      </div>
      <div class="scroller">
        ${paused ? html`<p class="caution padded">${say("panel.triage.paused")}</p>` : nothing}
        ${odds && hasHealers ? suggestion(session, odds) : nothing}
        ${ward.patients.length ? [list(), hint, this.#rollsNote()] : emptyState("panel.triage.empty")}
        ${this.#report.render()}
      </div>`;
  }

  #controls(patient: Creature, odds: OddsReply | undefined): TemplateResult {
    const { id } = patient;
    const choices = odds?.odds[id]?.choices.filter(({ spell }) => !spell) ?? [];
    const figures = new Map(
      choices.map(({ healer, survives }) => [healer ?? null, sayChance(survives)]),
    );
    const compare = () => this.session.surface.show({ creature: id, section: "odds" });
    return html`${oddsBadge(patient, this.figures.of(patient), compare)}
    ${this.#ward.healerSelect(patient, figures)}`;
  }

  #rollsNote(): unknown {
    const { settings, players_can_roll } = this.session.world;
    const hasPlayers = this.#ward.patients.some(({ details }) => details.player);
    if (settings.rolls !== "players" || !players_can_roll || !hasPlayers) return nothing;
    return html`<p class="hint padded">${say("panel.triage.rolls_for_players")}</p>`;
  }
}
