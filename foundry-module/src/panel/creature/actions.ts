import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Creature, Step } from "../../client/types";
import { say } from "../../words";
import { healersAmong, idsOf, offers } from "../creatures";
import { button, cancelButton, submitButton } from "../parts/controls";
import {
  DICE,
  type Field,
  focusFirstField,
  REASON,
  readFields,
  reasonIn,
  renderField,
  submitting,
  type Values,
} from "../parts/fields";
import { FORMS } from "../ruleset-forms";
import type { Session } from "../session";

/** These have their own place in the panel, or none. */
const ELSEWHERE = ["override", "sheet", "options"];

const MOST_IN_DICE_ORDER = 40;

function diceOrder(targets: Creature[]): unknown {
  if (targets.length < 2) return nothing;
  const names = targets.slice(0, MOST_IN_DICE_ORDER).map(({ details }) => details.name);
  const count = targets.length - names.length;
  return html`<p class="hint wide">${say("panel.act.dice_order", { names: names.join(", ") })}
    ${count ? say("panel.and_more", { count }) : nothing}</p>`;
}

/** The steps that apply to some creatures, each a button, with the form of the one chosen. */
export class Actions {
  #chosen: string | null = null;
  #askForDice = false;

  constructor(readonly session: Session) {}

  choose(step: string | null): void {
    this.session.change(() => (this.#chosen = step));
  }

  render(creatures: Creature[]): TemplateResult {
    const tracked = creatures.filter(({ details }) => details.tracked);
    const steps = [...new Set(tracked.flatMap(({ details }) => details.status.steps))].filter(
      (step) => !ELSEWHERE.includes(step),
    );
    if (steps.length === 0) return html`<p class="hint">${say("panel.act.none")}</p>`;

    const healer = healersAmong(this.session.creatures).find((each) => !creatures.includes(each));
    const fields = FORMS[this.session.world.ruleset].steps(healer?.details.status.healer ?? null);
    const targets = (step: string) => creatures.filter((each) => offers(each, step));
    const stepButton = (step: string) => {
      const who = targets(step);
      const label = say(`step.${step}`) + (who.length < creatures.length ? ` (${who.length})` : "");
      if (!fields[step] && !this.#askForDice) {
        return button(label, () => void this.session.send([{ do: step, who: idsOf(who) }]));
      }
      const expanded = this.#chosen === step;
      return button(`${label}…`, () => this.choose(expanded ? null : step), { expanded });
    };
    const step = this.#chosen;
    return html`<div class="cluster">
        ${steps.map(stepButton)}
        <label class="flag trailing">
          <input type="checkbox" .checked=${this.#askForDice}
            @change=${() => this.session.change(() => (this.#askForDice = !this.#askForDice))} />
          ${say("panel.act.ask")}
        </label>
      </div>
      ${
        step && steps.includes(step)
          ? keyed(step, this.#form(step, targets(step), fields[step] ?? []))
          : nothing
      }`;
  }

  #form(step: string, targets: Creature[], own: Field[]): TemplateResult {
    const who = idsOf(targets);
    const applies = ({ appliesTo }: Field) => targets.some(({ view }) => appliesTo?.(view) ?? true);
    const given: Values = { helpless: targets.every(({ details }) => details.helpless) };
    const fields = [
      ...own
        .filter(applies)
        .map((field) => ({ ...field, value: given[field.name] ?? field.value })),
      { ...DICE, placeholder: say("panel.act.rolled") },
    ];
    // A box left as it was is not sent, so that the service goes by what it knows of each creature.
    const filledIn = (form: HTMLFormElement) => {
      const values = readFields(form, fields);
      const isSent = ({ kind, name, value }: Field) => kind !== "flag" || values[name] !== value;
      return readFields(form, fields.filter(isSent));
    };
    const send = async (form: HTMLFormElement, values: Record<string, unknown>) => {
      const steps: Step[] = [{ do: step, who, ...values }];
      const result = await this.session.send(steps, reasonIn(form));
      if (result) this.choose(null);
      return result;
    };
    const stopTending = submitting((form) => send(form, { heal: null }));
    return html`<form class="inset" aria-label=${say(`step.${step}`)} ${ref(focusFirstField)}
      @submit=${submitting((form) => send(form, filledIn(form)))}>
      ${[...fields, REASON].map(renderField)}${diceOrder(targets)}
      <div class="cluster">
        ${submitButton(say(`step.${step}`))}
        ${step === "tend" ? button(say("panel.act.stop_tending"), stopTending) : nothing}
        ${cancelButton(() => this.choose(null))}
      </div>
    </form>`;
  }
}
