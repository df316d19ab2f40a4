import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type {
  DowntimeStep,
  Manifest,
  OutcomeReply,
  Recovery,
  RecoveryReply,
  RestPlan,
} from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button, submitButton } from "../../widgets/button";
import { playersRoll } from "../../widgets/waits";
import { say, sayChance, sayEvent } from "../../words";
import { CachedQuery } from "../cached-query";
import type { PanelContext } from "../context";
import { hasLastingDamage, isAtRisk, isDead, isWounded } from "../creatures";
import { caution, emptyState, hint } from "../parts/controls";
import { PatientList } from "./patient-list";
import { RestPlans } from "./rest-plans";
import { summary } from "./summary";

const DAY_SECONDS = 86_400;
const MOST_DAYS = 3_660;
const MOST_IN_SUMMARY = 60;

const needsRest = (manifest: Manifest, creature: Creature) =>
  creature.details.tracked &&
  (isWounded(creature) ||
    creature.details.prompt !== null ||
    (!isDead(creature) &&
      (hasLastingDamage(manifest, creature) || creature.injuries.some(({ days }) => days))));

function sayForecast(recovery: Recovery): unknown {
  const injuries = Object.entries(recovery.injuries ?? {}).map(([injury, day]) =>
    day === null
      ? say("panel.downtime.injury_stays", { injury })
      : say("panel.downtime.injury_heals", { injury, day }),
  );
  return [sayRecovery(recovery), ...injuries].map((text) => html`<span>${text}</span> `);
}

function sayRecovery({ chance, days }: Recovery): string {
  if (days === null) return say("panel.downtime.never");
  const expected = say("panel.downtime.expected", { count: Math.max(1, Math.round(days)) });
  if (chance > 0.9995) return expected;
  return `${expected} · ${say("panel.downtime.risk", { risk: sayChance(1 - chance) })}`;
}

/** Days of rest for everyone at one press. */
export class Downtime {
  readonly #list: PatientList;
  readonly #plans: RestPlans;
  readonly #recovery: CachedQuery<RecoveryReply>;
  readonly #outcome: CachedQuery<OutcomeReply>;
  /** What the GM typed. While it is null, the field shows the days that world time jumped. */
  #days: string | null = null;
  #running = false;
  /** The entry of the last downtime that was run from this screen. */
  #ranHere: number | null = null;

  constructor(readonly panel: PanelContext) {
    this.#list = new PatientList(panel, (creature) => needsRest(panel.manifest, creature));
    this.#plans = new RestPlans(panel, this.#list);
    this.#recovery = new CachedQuery(panel);
    this.#outcome = new CachedQuery(panel);
  }

  render(): TemplateResult {
    const { panel } = this;
    const list = this.#list;
    list.refresh();
    const resting = list.patients.filter((patient) => !this.#whyNotResting(patient));
    const plans = Object.fromEntries(resting.map((each) => [each.id, this.#plans.of(each).plan]));
    const answer = resting.length
      ? this.#recovery.get(plans, () => panel.client.ask({ type: "recovery", plans }))
      : null;
    const note = (patient: Creature) => {
      const reason = this.#whyNotResting(patient);
      if (reason) return say(`panel.downtime.${reason}`);
      if (!answer?.current) return say("panel.downtime.working");
      const recovery = answer.value?.recovery[patient.id];
      return recovery ? sayForecast(recovery) : (answer.failure ?? say("panel.odds.unknown"));
    };
    const toTriage = () => panel.show({ tab: "triage" });
    const controls = (patient: Creature) =>
      html`${isAtRisk(patient) ? button(say("wait.go_to.triage"), toTriage) : this.#plans.controls(patient)}
      ${this.#remedy(patient)}`;
    return html`${this.#toolbar(plans)}
      <div class="scroller">
        ${
          list.patients.length
            ? [list.render(note, controls), this.#advice()]
            : emptyState("panel.downtime.empty")
        }
        ${this.#lastDowntime()}
      </div>`;
  }

  #remedy({ id, details: { name, remedy } }: Creature): unknown {
    if (!remedy) return nothing;
    const send = () => this.panel.send([{ do: "remedy_rest", who: id, remedy: remedy.name }]);
    return html`<div class="wide cluster">
      <small>${say("panel.downtime.last_rest", { cause: sayEvent(remedy.cause, name) })}</small>
      ${button(say(`remedy.${remedy.name}`), send, { hint: say("remedy.hint") })}
    </div>`;
  }

  #whyNotResting(patient: Creature): string | null {
    if (isAtRisk(patient)) return "at_risk";
    if (patient.details.prompt) return "waiting";
    return this.#plans.of(patient).left_out ? "left_out" : null;
  }

  #advice(): unknown {
    const { world } = this.panel;
    if (world.settings.paused) return caution(say("panel.downtime.paused"));
    return hint(playersRoll(world) && say("panel.downtime.rolls_for_players"));
  }

  #toolbar(plans: Record<string, RestPlan>): TemplateResult {
    const { panel } = this;
    const { downtime_offer, settings } = panel.world;
    const offered = Math.min(Math.max(1, Math.floor(downtime_offer / DAY_SECONDS)), MOST_DAYS);
    const disabled = this.#running || settings.paused || Object.keys(plans).length === 0;
    const typed = this.#days ?? String(offered);
    const type = ({ target }: Event) =>
      panel.update(() => (this.#days = (target as HTMLInputElement).value));
    const rest = (event: Event) => {
      event.preventDefault();
      this.#run({ do: "downtime", days: Number(typed), plans });
    };
    const untilWell = () => this.#run({ do: "downtime", days: MOST_DAYS, plans, until_well: true });
    return html`<form class="toolbar cluster" @submit=${rest}>
      ${this.#list.npcSwitch()}<span class="trailing"></span>
      ${button(say("panel.downtime.until_well"), untilWell, {
        disabled,
        hint: say("panel.downtime.until_well_hint"),
      })}
      <div class="cluster">
        <label class="flag">${say("field.days")}
          <input type="number" min="1" max=${MOST_DAYS} required .value=${typed} @input=${type} />
        </label>
        ${submitButton(say("panel.downtime.run"), disabled)}
      </div>
    </form>`;
  }

  async #run(step: DowntimeStep): Promise<void> {
    const { panel } = this;
    panel.update(() => (this.#running = true));
    const result = await panel.send([step]);
    panel.update(() => {
      this.#running = false;
      this.#ranHere = result?.entry.action ?? null;
    });
  }

  #lastDowntime(): unknown {
    const { panel } = this;
    const seq = panel.world.last_downtime;
    if (seq === null) return nothing;
    const { value, failure } = this.#outcome.get(seq, () =>
      panel.client.ask({ type: "outcome", seq }),
    );
    if (!value) return caution(failure);
    const isPlayer = (id: string) => Number(!!panel.client.creatures.get(id)?.details.player);
    const told = [...new Set(value.events.map(({ who }) => who))]
      .filter((id) => id in value.after)
      .sort((a, b) => isPlayer(b) - isPlayer(a));
    const count = told.length - MOST_IN_SUMMARY;
    const drawn = summary(panel, {
      ...value,
      seq,
      listed: told.slice(0, MOST_IN_SUMMARY),
      meanwhile: count > 0 ? say("panel.state.more", { count }) : "",
      isNew: seq === this.#ranHere,
    });
    return keyed(seq, drawn);
  }
}
