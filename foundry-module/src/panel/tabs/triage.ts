import { html, nothing, type TemplateResult } from "lit";
import type { AssignStep, OddsReply } from "../../service/protocol";
import type { Creature } from "../../service/types";
import { say } from "../../words";
import { idsOf, isAtRisk, offers } from "../creatures";
import { oddsBadge } from "../odds/badge";
import { hasOdds, type SurvivalFigures, sayChance } from "../odds/figures";
import { button, emptyState } from "../parts/controls";
import { deadline, sayCare } from "../parts/identity";
import { type Answer, Question } from "../question";
import type { Session } from "../session";
import { Report } from "./report";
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
    const step = { do: "triage", watch } as const;
    const run = this.#report.runButton(say("panel.triage.run"), step, watch.length === 0);
    const advice = ward.hasHealers ? watch.length === 0 && "pick_healer" : "no_healers";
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
        ${odds && ward.hasHealers ? this.#suggestion(odds) : nothing}
        ${ward.patients.length ? [list(), hint] : emptyState("panel.triage.empty")}
        ${this.#report.render()}
      </div>`;
  }

  #controls(patient: Creature, odds: OddsReply | undefined): TemplateResult {
    const { id, details } = patient;
    const worth = (healer: string | null) => {
      const choice = odds?.odds[id]?.choices.find((each) => !each.spell && each.healer === healer);
      return choice ? sayChance(choice.survives) : "";
    };
    const compare = () => this.session.surface.show({ creature: id, section: "odds" });
    return html`${oddsBadge(patient, this.figures.of(patient), compare)}
    ${this.#ward.healerSelect(
      "healer",
      patient,
      details.care?.healer ?? null,
      (healer) => this.session.send([{ do: "assign", who: id, healer }]),
      worth,
    )}`;
  }

  #suggestion({ value, failure, current }: Answer<OddsReply>): TemplateResult {
    const { session } = this;
    const box = (text: unknown, action: unknown = nothing) =>
      html`<div class="suggestion" aria-busy=${!current}><p>${text}</p>${action}</div>`;
    if (!current || !value) return box((current && failure) || say("panel.odds.working"));
    const pairs = Object.entries(value.assignment);
    if (pairs.length === 0) return box(say("panel.triage.no_suggestion"));
    const steps = pairs
      .filter(([who, healer]) => session.client.creatures.get(who)?.details.care?.healer !== healer)
      .map(([who, healer]): AssignStep => ({ do: "assign", who, healer }));
    if (steps.length === 0) return box(say("panel.triage.best_already"));
    const sayPair = ([who, healer]: [string, string]) =>
      say("panel.triage.pair", { healer: session.nameOf(healer), name: session.nameOf(who) });
    return box(
      html`<strong>${say("panel.triage.suggested")}</strong> ${pairs.map(sayPair).join("; ")}`,
      button(say("panel.triage.take"), () => session.send(steps)),
    );
  }
}
