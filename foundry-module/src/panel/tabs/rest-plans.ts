/** How each patient is to spend downtime. The service keeps the plans, for every screen. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { RestPlan } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { lastingDamage } from "../creatures";
import { FORMS, LETHAL_ROLL } from "../ruleset-forms";
import type { Session } from "../session";
import type { Ward } from "./ward";

const BADLY_HURT = 3;
const LEFT_OUT = "left_out";

interface Choice {
  plan: Required<RestPlan>;
  left_out: boolean;
}

const likelyActivity = (creature: Creature) =>
  creature.details.status.severity >= BADLY_HURT || lastingDamage(creature).length > 0
    ? "complete"
    : "rest";

function select(
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  choose: (value: string) => unknown,
): TemplateResult {
  return html`<select aria-label=${label}
    @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}>
    ${options.map(
      ([value, text]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
    )}
  </select>`;
}

export class RestPlans {
  /** Choices on their way to the service, so that the next choice or rest builds on them. */
  readonly #sending = new Map<string, Choice>();

  constructor(
    readonly session: Session,
    readonly ward: Ward,
  ) {}

  /** A carer who can no longer care drops out of the plan. */
  of(patient: Creature): Choice {
    const { rest_plan, left_out_of_downtime } = patient.details;
    const { plan, left_out } = this.#sending.get(patient.id) ?? {
      plan: rest_plan ?? { activity: likelyActivity(patient), carer: null, skip_lethal_roll: null },
      left_out: left_out_of_downtime,
    };
    const able = plan.carer && this.session.client.creatures.get(plan.carer)?.details.status.healer;
    return { plan: { ...plan, carer: able ? plan.carer : null }, left_out };
  }

  controls(patient: Creature): TemplateResult {
    const { activities, carers } = FORMS[this.session.world.ruleset];
    const { name } = patient.details;
    const { plan, left_out } = this.of(patient);
    const amend = (change: RestPlan) => this.#send(patient, { ...plan, ...change }, false);
    const activity = select(
      say("panel.downtime.activity", { name }),
      [
        ...activities.map((each): [string, string] => [each, say(`activity.${each}`)]),
        [LEFT_OUT, say("panel.downtime.leave_out")],
      ],
      left_out ? LEFT_OUT : plan.activity,
      (chosen) =>
        chosen === LEFT_OUT
          ? this.#send(patient, plan, true)
          : amend({ activity: chosen as RestPlan["activity"] }),
    );
    if (left_out) return activity;
    const carer = () => this.ward.carerSelect(patient, plan.carer, (carer) => amend({ carer }));
    const { choices, values, words, appliesTo } = LETHAL_ROLL;
    const lethalRoll = () =>
      select(
        say("panel.downtime.lethal_roll", { name }),
        choices.map((each) => [each, say(`${words}.${each}`)]),
        choices.find((each) => values[each] === plan.skip_lethal_roll) ?? "",
        (chosen) => amend({ skip_lethal_roll: values[chosen as keyof typeof values] }),
      );
    return html`${activity}${carers ? carer() : nothing}
    ${appliesTo(patient.view) ? html`<div class="wide">${lethalRoll()}</div>` : nothing}`;
  }

  async #send({ id }: Creature, plan: Choice["plan"], left_out: boolean): Promise<void> {
    const { session } = this;
    const choice = { plan, left_out };
    session.change(() => this.#sending.set(id, choice));
    await session.send([{ do: "plan_rest", who: id, ...choice }]);
    if (this.#sending.get(id) === choice) session.change(() => this.#sending.delete(id));
  }
}
