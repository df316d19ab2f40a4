/** How each patient is to spend downtime. The service keeps the plans, for every screen. */
import { html, nothing, type TemplateResult } from "lit";
import type { FormField, RestPlan } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { select } from "../../widgets/select";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { hasLastingDamage } from "../creatures";
import { appliesTo, choicesOf } from "../parts/fields";
import type { PatientList } from "./patient-list";

const BADLY_HURT = 3;
const LEAVE_OUT = { name: "left_out", label: "panel.downtime.leave_out" };

interface PlanChoice {
  plan: RestPlan;
  left_out: boolean;
}

export class RestPlans {
  /** Choices on their way to the service, so that the next choice or rest builds on them. */
  readonly #sending = new Map<string, PlanChoice>();

  constructor(
    readonly panel: PanelContext,
    readonly list: PatientList,
  ) {}

  /** A carer who can no longer care drops out of the plan. */
  of(patient: Creature): PlanChoice {
    const { rest_plan, left_out_of_downtime } = patient.details;
    const { plan, left_out } = this.#sending.get(patient.id) ?? {
      plan: rest_plan ?? { activity: this.#likelyActivity(patient) },
      left_out: left_out_of_downtime,
    };
    const able = plan.carer && this.panel.client.creatures.get(plan.carer)?.details.status.healer;
    return { plan: { ...plan, carer: able ? plan.carer : null }, left_out };
  }

  controls(patient: Creature): TemplateResult {
    const { activities, carers, choices } = this.panel.manifest.resting;
    const { name } = patient.details;
    const { plan, left_out } = this.of(patient);
    const amend = (change: object) => this.#send(patient, { ...plan, ...change }, false);
    const worded = (options: { name: string; label: string }[]) =>
      options.map(({ name, label }): [string, string] => [name, say(label)]);
    const activity = select(
      say("panel.downtime.activity", { name }),
      worded([...choicesOf("activity", activities), LEAVE_OUT]),
      left_out ? LEAVE_OUT.name : plan.activity,
      (activity) =>
        activity === LEAVE_OUT.name ? this.#send(patient, plan, true) : amend({ activity }),
    );
    if (left_out) return activity;
    const carer = () =>
      select(
        say("panel.patients.carer", { name }),
        this.list.carers(patient, plan.carer),
        plan.carer ?? "",
        (id) => amend({ carer: id || null }),
      );
    const further = ({ name: field, choices, value }: FormField) => {
      const chosen = choices.find((each) => each.value === (plan[field] ?? value))?.name;
      const choose = (name: string) =>
        amend({ [field]: choices.find((each) => each.name === name)?.value });
      const label = say(`plan.${field}`, { name });
      return html`<div class="wide">${select(label, worded(choices), chosen, choose)}</div>`;
    };
    return html`${activity}${carers ? carer() : nothing}
    ${choices.filter((field) => appliesTo(field, patient)).map(further)}`;
  }

  #likelyActivity(patient: Creature): RestPlan["activity"] {
    const { manifest } = this.panel;
    const isGrave =
      patient.details.status.severity >= BADLY_HURT || hasLastingDamage(manifest, patient);
    return isGrave && manifest.resting.activities.includes("complete") ? "complete" : "rest";
  }

  async #send({ id }: Creature, plan: RestPlan, left_out: boolean): Promise<void> {
    const { panel } = this;
    const choice = { plan, left_out };
    panel.update(() => this.#sending.set(id, choice));
    await panel.send([{ do: "plan_rest", who: id, ...choice }]);
    if (this.#sending.get(id) === choice) panel.update(() => this.#sending.delete(id));
  }
}
