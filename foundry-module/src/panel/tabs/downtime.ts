import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type {
  DowntimeStep,
  OutcomeReply,
  Recovery,
  RecoveryReply,
  RestPlan,
} from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { isAtRisk, isDead, isWounded, lastingDamage } from "../creatures";
import { sayChance } from "../odds/figures";
import { button, emptyState } from "../parts/controls";
import { Question } from "../question";
import { MOST_DAYS } from "../ruleset-forms";
import type { Session } from "../session";
import { RestPlans } from "./rest-plans";
import { summary } from "./summary";
import { Ward } from "./ward";

const DAY_SECONDS = 86_400;
const MOST_IN_SUMMARY = 60;

const needsRest = (creature: Creature) =>
  creature.details.tracked &&
  (isWounded(creature) ||
    creature.details.prompt !== null ||
    (!isDead(creature) && lastingDamage(creature).length > 0));

function sayRecovery({ chance, days }: Recovery): string {
  if (days === null) return say("panel.downtime.never");
  const expected = say("panel.downtime.expected", { count: Math.max(1, Math.round(days)) });
  if (chance > 0.9995) return expected;
  return `${expected} · ${say("panel.downtime.risk", { risk: sayChance(1 - chance) })}`;
}

/** Days of rest for everyone at one press. */
export class Downtime {
  readonly #ward: Ward;
  readonly #plans: RestPlans;
  readonly #recovery: Question<RecoveryReply>;
  readonly #outcome: Question<OutcomeReply>;
  /** As typed. Null follows the time on offer. */
  #days: string | null = null;
  #running = false;
  /** The entry of the last downtime that was run from this screen. */
  #ranHere: number | null = null;

  constructor(readonly session: Session) {
    this.#ward = new Ward(session, needsRest);
    this.#plans = new RestPlans(session, this.#ward);
    this.#recovery = new Question(session);
    this.#outcome = new Question(session);
  }

  render(): TemplateResult {
    const { session } = this;
    const ward = this.#ward;
    ward.admit();
    const resting = ward.patients.filter((patient) => !this.#whyNotResting(patient));
    const plans = Object.fromEntries(resting.map((each) => [each.id, this.#plans.of(each).plan]));
    const answer = resting.length
      ? this.#recovery.about(plans, () => session.client.ask({ type: "recovery", plans }))
      : null;
    const note = (patient: Creature) => {
      const reason = this.#whyNotResting(patient);
      if (reason) return say(`panel.downtime.${reason}`);
      if (!answer?.current) return say("panel.downtime.working");
      const recovery = answer.value?.recovery[patient.id];
      return recovery ? sayRecovery(recovery) : (answer.failure ?? say("panel.odds.unknown"));
    };
    const toTriage = () => session.surface.show({ tab: "triage" });
    const controls = (patient: Creature) =>
      isAtRisk(patient)
        ? button(say("panel.waiting.to_triage"), toTriage)
        : this.#plans.controls(patient);
    return html`${this.#toolbar(plans)}
      <div class="scroller">
        ${
          ward.patients.length
            ? [ward.list(note, controls), this.#advice()]
            : emptyState("panel.downtime.empty")
        }
        ${this.#lastDowntime()}
      </div>`;
  }

  #whyNotResting(patient: Creature): string | null {
    if (isAtRisk(patient)) return "at_risk";
    if (patient.details.prompt) return "waiting";
    return this.#plans.of(patient).left_out ? "left_out" : null;
  }

  #advice(): unknown {
    const { settings, players_can_roll } = this.session.world;
    if (settings.paused) return html`<p class="caution padded">${say("panel.downtime.paused")}</p>`;
    if (settings.rolls !== "players" || !players_can_roll) return nothing;
    return html`<p class="hint padded">${say("panel.downtime.rolls_for_players")}</p>`;
  }

  #toolbar(plans: Record<string, RestPlan>): TemplateResult {
    const { session } = this;
    const { downtime_offer, settings } = session.world;
    const offered = Math.min(Math.max(1, Math.floor(downtime_offer / DAY_SECONDS)), MOST_DAYS);
    const disabled = this.#running || settings.paused || Object.keys(plans).length === 0;
    const typed = this.#days ?? String(offered);
    const type = ({ target }: Event) =>
      session.change(() => (this.#days = (target as HTMLInputElement).value));
    const rest = (event: Event) => {
      event.preventDefault();
      this.#run({ do: "downtime", days: Number(typed), plans });
    };
    const untilWell = () => this.#run({ do: "downtime", days: MOST_DAYS, plans, until_well: true });
    return html`<form class="toolbar cluster" @submit=${rest}>
      ${this.#ward.scopeSwitch()}<span class="trailing"></span>
      ${button(say("panel.downtime.until_well"), untilWell, {
        disabled,
        hint: say("panel.downtime.until_well_hint"),
      })}
      <div class="cluster">
        <label class="flag">${say("panel.field.days")}
          <input type="number" min="1" max=${MOST_DAYS} required .value=${typed} @input=${type} />
        </label>
        <button class="bleedout-button primary" ?disabled=${disabled}>${say("panel.downtime.run")}</button>
      </div>
    </form>`;
  }

  async #run(step: DowntimeStep): Promise<void> {
    const { session } = this;
    session.change(() => (this.#running = true));
    const result = await session.send([step]);
    session.change(() => {
      this.#running = false;
      this.#ranHere = result?.entry.action ?? null;
    });
  }

  #lastDowntime(): unknown {
    const { session } = this;
    const seq = session.world.last_downtime;
    if (seq === null) return nothing;
    const { value, failure } = this.#outcome.about(seq, () =>
      session.client.ask({ type: "outcome", seq }),
    );
    if (!value) return failure ? html`<p class="caution padded">${failure}</p>` : nothing;
    const isPlayer = (id: string) => Number(!!session.client.creatures.get(id)?.details.player);
    const told = [...new Set(value.events.map(({ who }) => who))]
      .filter((id) => id in value.after)
      .sort((a, b) => isPlayer(b) - isPlayer(a));
    const count = told.length - MOST_IN_SUMMARY;
    const drawn = summary(session, {
      ...value,
      seq,
      listed: told.slice(0, MOST_IN_SUMMARY),
      meanwhile: count > 0 ? say("panel.state.more", { count }) : "",
      isNew: seq === this.#ranHere,
    });
    return keyed(seq, drawn);
  }
}
