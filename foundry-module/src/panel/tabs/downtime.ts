import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Recovery, RecoveryReply, RestPlan } from "../../service/protocol";
import type { Creature } from "../../service/types";
import { say } from "../../words";
import { isAtRisk, isDead, isWounded, lastingDamage } from "../creatures";
import { sayChance } from "../odds/figures";
import { button, emptyState } from "../parts/controls";
import { Question } from "../question";
import { ACTIVITIES, FORMS } from "../ruleset-forms";
import type { Session } from "../session";
import { Report } from "./report";
import { Ward } from "./ward";

const DAY_SECONDS = 86_400;
const BADLY_HURT = 3;

const needsRest = (creature: Creature) =>
  creature.details.tracked &&
  (isWounded(creature) || (!isDead(creature) && lastingDamage(creature).length > 0));

const likelyActivity = (creature: Creature): RestPlan["activity"] =>
  creature.details.status.severity >= BADLY_HURT || lastingDamage(creature).length > 0
    ? "complete"
    : "rest";

const wholeDays = (days: number): number => Math.max(1, Math.round(days));

function sayRecovery({ chance, days }: Recovery): string {
  if (days === null) return say("panel.downtime.never");
  const expected = say("panel.downtime.expected", { count: wholeDays(days) });
  if (chance > 0.9995) return expected;
  return `${expected} · ${say("panel.downtime.risk", { risk: sayChance(1 - chance) })}`;
}

/** Days of rest for everyone at one press. */
export class Downtime {
  readonly #ward: Ward;
  readonly #recovery: Question<RecoveryReply>;
  readonly #report: Report;
  readonly #plans = new Map<string, RestPlan>();
  /** As typed. Null follows the time on offer. */
  #days: string | null = null;

  constructor(readonly session: Session) {
    this.#ward = new Ward(session, needsRest);
    this.#recovery = new Question(session);
    this.#report = new Report(session, this.#ward);
  }

  render(): TemplateResult {
    const { session } = this;
    const ward = this.#ward;
    ward.admit();
    const resting = ward.patients.filter((each) => !isAtRisk(each) && !each.details.prompt);
    const plans = Object.fromEntries(resting.map((each) => [each.id, this.#planOf(each)]));
    const answer = resting.length
      ? this.#recovery.about(plans, () => session.client.ask({ type: "recovery", plans }))
      : null;
    const recovery = (answer?.current && answer.value?.recovery) || {};
    const note = (patient: Creature) => {
      if (isAtRisk(patient)) return say("panel.downtime.at_risk");
      if (patient.details.prompt) return say("panel.downtime.waiting");
      const known = recovery[patient.id];
      if (known) return sayRecovery(known);
      if (!answer?.current) return say("panel.downtime.working");
      return answer.failure ?? say("panel.odds.unknown");
    };
    return html`${this.#toolbar(plans, Object.values(recovery))}
      <div class="scroller">
        ${
          ward.patients.length
            ? ward.list(note, (patient) => this.#controls(patient))
            : emptyState("panel.downtime.empty")
        }
        ${this.#report.render()}
      </div>`;
  }

  /** A carer who can no longer care drops out of the plan. */
  #planOf(patient: Creature): RestPlan {
    const { activity = likelyActivity(patient), carer } = this.#plans.get(patient.id) ?? {};
    const able = carer && this.session.client.creatures.get(carer)?.details.status.healer;
    return { activity, carer: able ? carer : null };
  }

  #toolbar(plans: Record<string, RestPlan>, recoveries: Recovery[]): TemplateResult {
    const { session } = this;
    const offered = Math.max(1, Math.floor(session.world.downtime_offer / DAY_SECONDS));
    const typed = this.#days ?? String(offered);
    const days = Number(typed);
    const setDays = (text: string) => session.change(() => (this.#days = text));
    const longest = Math.max(0, ...recoveries.map(({ days }) => (days ? wholeDays(days) : 0)));
    const valid = Number.isInteger(days) && days > 0;
    return html`<div class="toolbar cluster">
      ${this.#ward.scopeSwitch()}<span class="trailing"></span>
      ${
        longest > 0 && longest !== days
          ? button(say("panel.downtime.longest", { count: longest }), () => setDays(`${longest}`))
          : nothing
      }
      <label class="flag">${say("panel.field.days")}
        <input type="number" min="1" .value=${typed} aria-invalid=${!valid}
          @input=${({ target }: Event) => setDays((target as HTMLInputElement).value)} />
      </label>
      ${this.#report.runButton(
        say("panel.downtime.run"),
        { do: "downtime", days, plans },
        !valid || Object.keys(plans).length === 0,
      )}
    </div>`;
  }

  #controls(patient: Creature): TemplateResult {
    const { session } = this;
    const { id, details } = patient;
    if (isAtRisk(patient)) {
      return button(say("panel.waiting.to_triage"), () => session.surface.show({ tab: "triage" }));
    }
    const plan = this.#planOf(patient);
    const amend = (change: RestPlan) =>
      session.change(() => this.#plans.set(id, { ...plan, ...change }));
    const chooseActivity = ({ target }: Event) =>
      amend({ activity: (target as HTMLSelectElement).value as RestPlan["activity"] });
    return html`<select aria-label=${say("panel.downtime.activity", { name: details.name })}
        @change=${chooseActivity}>
        ${ACTIVITIES.map(
          (activity) =>
            html`<option value=${activity} .selected=${live(activity === plan.activity)}>
              ${say(`activity.${activity}`)}
            </option>`,
        )}
      </select>
      ${
        FORMS[session.world.ruleset].carers
          ? this.#ward.healerSelect("carer", patient, plan.carer ?? null, (carer) =>
              amend({ carer }),
            )
          : nothing
      }`;
  }
}
