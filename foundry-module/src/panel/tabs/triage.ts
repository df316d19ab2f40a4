import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { creaturesAfter } from "../../client/client";
import type { Manifest, OddsReply, Result } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button } from "../../widgets/button";
import { sayFigures } from "../../widgets/view";
import { playersRoll } from "../../widgets/waits";
import { say, sayChance } from "../../words";
import { CachedQuery } from "../cached-query";
import type { PanelContext } from "../context";
import { idsOf, isAtRisk } from "../creatures";
import { hasOdds, oddsBadge, type SurvivalChances } from "../odds/chances";
import { caution, emptyState, hint } from "../parts/controls";
import { deadline, sayCare } from "../parts/identity";
import { sayState, sayStates } from "../parts/state";
import { PatientList } from "./patient-list";
import { suggestion } from "./suggestion";
import { summary } from "./summary";

interface Run {
  before: Map<string, Creature>;
  listed: string[];
  result: Result;
}

const needsTreatment = ({ steps }: Manifest, creature: Creature) =>
  isAtRisk(creature) ||
  creature.details.care !== null ||
  (creature.details.tracked &&
    creature.details.status.steps.some((step) => steps[step]?.in_triage));

/** After a fight: who treats whom, and time run forward until something changes. */
export class Triage {
  readonly #list: PatientList;
  readonly #odds: CachedQuery<OddsReply>;
  #lastRun: Run | null = null;
  #running = false;

  constructor(
    readonly panel: PanelContext,
    readonly chances: SurvivalChances,
  ) {
    this.#list = new PatientList(panel, (creature) => needsTreatment(panel.manifest, creature));
    this.#odds = new CachedQuery(panel);
  }

  render(): TemplateResult {
    const { panel } = this;
    const list = this.#list;
    list.refresh();
    this.chances.request(list.patients);
    const who = idsOf(list.patients.filter(hasOdds));
    const odds = who.length
      ? this.#odds.get(who, () => panel.client.ask({ type: "odds", who }))
      : null;
    const watch = idsOf(list.patients.filter((each) => isAtRisk(each) || each.details.care));
    const { paused } = panel.world.settings;
    const disabled = paused || watch.length === 0 || this.#running;
    const run = button(say("panel.triage.run"), () => this.#run(watch), {
      kind: "primary",
      icon: "play",
      disabled,
    });
    // The odds also know of healers who are only stunned, or who can treat only themselves.
    const choices = Object.values(odds?.value?.odds ?? {}).flatMap((each) => each.choices);
    const hasHealers = list.healers.length > 0 || choices.some(({ healer }) => healer);
    const advice = hasHealers ? watch.length === 0 && "pick_healer" : "no_healers";
    const hasPlayers = list.patients.some(({ details }) => details.player);
    const patients = () => [
      list.render(
        (patient) => this.#outlook(patient),
        (patient) => this.#controls(patient, odds?.current ? odds.value : undefined),
      ),
      hint(advice && say(`panel.triage.${advice}`)),
      hint(hasPlayers && playersRoll(panel.world) && say("panel.triage.rolls_for_players")),
    ];
    return html`<div class="toolbar cluster">
        ${list.npcSwitch()}<div class="trailing">${run}</div>
      </div>
      <div class="scroller">
        ${caution(paused && say("panel.triage.paused"))}
        ${odds && hasHealers ? suggestion(panel, odds) : nothing}
        ${list.patients.length ? patients() : emptyState("panel.triage.empty")}
        ${this.#lastRun ? this.#report(this.#lastRun) : nothing}
      </div>`;
  }

  #outlook(patient: Creature): TemplateResult {
    const { panel } = this;
    const counters = sayFigures(patient.view, panel.manifest.display.counters);
    const notes = [...counters, sayCare(panel, patient)];
    return html`${deadline(panel, patient)} ${notes.map((note) => html`<span>${note}</span> `)}`;
  }

  #controls(patient: Creature, odds: OddsReply | undefined): TemplateResult {
    const { id } = patient;
    const choices = odds?.odds[id]?.choices.filter(({ spell }) => !spell) ?? [];
    const chances = new Map(
      choices.map(({ healer, survives }) => [healer ?? null, sayChance(survives)]),
    );
    const compare = () => this.panel.show({ creature: id, section: "odds" });
    return html`${oddsBadge(patient, this.chances.of(patient), compare)}
    ${this.#list.healerSelect(patient, chances)}`;
  }

  async #run(watch: string[]): Promise<void> {
    const { panel } = this;
    const [before, listed] = [new Map(panel.client.creatures), idsOf(this.#list.patients)];
    panel.update(() => (this.#running = true));
    const result = await panel.send([{ do: "triage", watch }]);
    if (result) this.#lastRun = { before, listed, result };
    panel.update(() => (this.#running = false));
  }

  /** What the run did to the patients, and to anyone else whose state changed. */
  #report({ before, listed, result }: Run): unknown {
    const { revised, client, manifest } = this.panel;
    const { seq, events, creatures: after, details } = result;
    const isAnswered = (id: string) =>
      details[id]?.prompt && client.creatures.get(id)?.details.prompt?.id !== details[id].prompt.id;
    // The report is no longer true once the run is revised, or a prompt that stopped it is answered.
    if (revised.has(seq) || Object.keys(details).some(isAnswered)) return nothing;
    // Nor does it belong under the patients of a later fight.
    const hasMovedOn = (id: string) =>
      after[id] && client.creatures.get(id)?.view.hp !== after[id].hp;
    if (listed.some(hasMovedOn)) {
      this.#lastRun = null;
      return nothing;
    }
    const bystanders = creaturesAfter(result, before).flatMap((now) => {
      const was = before.get(now.id);
      if (!was || listed.includes(now.id)) return [];
      return sayState(manifest, now) === sayState(manifest, was) ? [] : now;
    });
    const drawn = summary(this.panel, {
      seq,
      events,
      names: {},
      before: Object.fromEntries([...before].map(([id, { view }]) => [id, view])),
      after,
      listed,
      meanwhile: sayStates(manifest, bystanders),
      isNew: true,
    });
    return keyed(result, drawn);
  }
}
