import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { InjuryRules } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button, submitButton } from "../../widgets/button";
import { typeOptions } from "../../widgets/damage-types";
import { namesOf } from "../../widgets/waits";
import { say, sayList } from "../../words";
import type { PanelContext } from "../context";
import { healersAmong, idsOf, stepsFor } from "../creatures";
import { cancelButton, checkbox, hint } from "../parts/controls";
import {
  appliesTo,
  DICE,
  type Field,
  focusFirstField,
  REASON,
  readChanges,
  readFields,
  reasonIn,
  renderField,
  submitting,
} from "../parts/fields";

/** Steps of these kinds have their own place in the panel, or none. */
const ELSEWHERE: unknown[] = ["override", "injury", "housekeeping"];
const MOST_IN_DICE_ORDER = 40;

const TYPE: Field = { name: "type", kind: "text" };
const CRITICAL: Field = { name: "critical", kind: "flag", label: "field.critical" };

/** What injuries need to know of a blow, and the ruleset's own form does not ask. */
function blowFields({ table }: InjuryRules, own: Field[]): Field[] {
  const needed = typeOptions(table).length > 0 ? [TYPE, CRITICAL] : [CRITICAL];
  return needed.filter(({ name }) => !own.some((field) => field.name === name));
}

const typeField = (injuries: InjuryRules | null) =>
  html`<label class="field"><span>${say("damage_type.label")}</span>
    <select name="type">${typeOptions(injuries?.table)}</select></label>`;

function diceOrder(targets: Creature[]): unknown {
  if (targets.length < 2) return nothing;
  const names = targets.slice(0, MOST_IN_DICE_ORDER).map(({ details }) => details.name);
  const listed = sayList(names, targets.length - names.length);
  return html`<p class="hint wide">${say("panel.act.dice_order", { names: listed })}</p>`;
}

/** The steps that apply to some creatures, each a button, with the form of the one chosen. */
export class Actions {
  #chosen: string | null = null;
  #askForDice = false;

  constructor(readonly panel: PanelContext) {}

  choose(step: string | null): void {
    this.panel.update(() => (this.#chosen = step));
  }

  render(creatures: Creature[]): unknown {
    const { panel } = this;
    const { manifest } = panel;
    const steps = [...new Set(creatures.flatMap((each) => stepsFor(manifest, each)))].filter(
      (step) => !ELSEWHERE.includes(manifest.steps[step]?.occasion),
    );
    if (steps.length === 0) return hint(say("panel.act.none"));

    const targets = (step: string) =>
      creatures.filter((each) => stepsFor(manifest, each).includes(step));
    const stepButton = (step: string) => {
      const who = idsOf(targets(step));
      const label = say(`step.${step}`) + (who.length < creatures.length ? ` (${who.length})` : "");
      if (!manifest.steps[step]?.fields.length && !this.#askForDice) {
        // The button gets no promise to wait for, because a second press means a second step.
        return button(label, () => void panel.send([{ do: step, who }]));
      }
      const expanded = this.#chosen === step;
      return button(`${label}…`, () => this.choose(expanded ? null : step), { expanded });
    };
    const toggleDice = () => panel.update(() => (this.#askForDice = !this.#askForDice));
    const waiting = namesOf(creatures.filter(({ details }) => details.prompt));
    const step = this.#chosen;
    return html`<div class="cluster">
        ${steps.map(stepButton)}
        <span class="hint trailing">${checkbox(say("panel.act.ask"), this.#askForDice, toggleDice)}</span>
      </div>
      ${hint(waiting && say("panel.act.queued", { names: waiting }))}
      ${step && steps.includes(step) ? keyed(step, this.#form(step, targets(step), creatures)) : nothing}`;
  }

  #form(step: string, targets: Creature[], selected: Creature[]): TemplateResult {
    const who = idsOf(targets);
    const { fields: own = [], stop } = this.panel.manifest.steps[step] ?? {};
    const healer = healersAmong(this.panel.creatures).find((each) => !selected.includes(each));
    const helpless = targets.every(({ details }) => details.helpless);
    const known = { ...healer?.details.status.healer, helpless };
    const { injuries } = this.panel.world.options;
    const forInjuries = step === "damage" && injuries ? blowFields(injuries, own) : [];
    const fields: Field[] = [
      ...own
        .filter((field) => targets.some((target) => appliesTo(field, target)))
        .map((field) => ({
          ...field,
          value: (field.prefill && known[field.prefill]) ?? field.value,
        })),
      ...forInjuries,
      { ...DICE, placeholder: say("panel.act.rolled") },
    ];
    // An untouched checkbox is not sent, so the service goes by what it knows of each creature.
    const flags = fields.filter(({ kind }) => kind === "flag");
    const others = fields.filter(({ kind }) => kind !== "flag");
    const filledIn = (form: HTMLFormElement) => ({
      ...readFields(form, others),
      ...readChanges(form, flags),
    });
    const send = async (form: HTMLFormElement, values: Record<string, unknown>) => {
      const result = await this.panel.send([{ do: step, who, ...values }], reasonIn(form));
      if (result) this.choose(null);
      return result;
    };
    const sendStop = submitting((form) => send(form, { ...stop }));
    return html`<form class="inset" aria-label=${say(`step.${step}`)} ${ref(focusFirstField)}
      @submit=${submitting((form) => send(form, filledIn(form)))}>
      ${[...fields, REASON].map((field) => (field === TYPE ? typeField(injuries) : renderField(field)))}${diceOrder(targets)}
      <div class="cluster">
        ${submitButton(say(`step.${step}`))}
        ${stop ? button(say(`stop.${step}`), sendStop) : nothing}
        ${cancelButton(() => this.choose(null))}
      </div>
    </form>`;
  }
}
