import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { Injury, InjuryEntry } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button, submitButton } from "../../widgets/button";
import { INJURED_ABILITIES, injuryDetails, sayDaysLeft } from "../../widgets/injuries";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { isDead } from "../creatures";
import { folded, MOST, wordsIn } from "../injuries/entries";
import { cancelButton, hint } from "../parts/controls";
import { type Field, focusFirstField, readFields, renderField, submitting } from "../parts/fields";

type FormStep = "injure" | "swap_injury" | "set_injury_days" | "write_injury";

interface OpenForm {
  step: FormStep;
  /** The injury that it changes, if it does not add one. */
  about?: string;
}

const field = (name: string, kind: Field["kind"], more: Partial<Field>): Field => ({
  name,
  kind,
  label: `panel.injuries.field.${name}`,
  ...more,
});
const DAYS = field("days", "number", { min: 1, max: MOST.days });
const DESCRIPTION = [
  field("name", "text", { required: true, max: MOST.name }),
  DAYS,
  field("cured_by", "number", { min: 0, max: MOST.cured_by }),
];
const EFFECTS = [
  ...INJURED_ABILITIES.map((name) => field(name, "number", { label: `ability.${name}` })),
  field("speed", "fraction", { min: 0, max: MOST.speed }),
  field("conditions", "text", {}),
];

function writtenIn(form: HTMLFormElement): object {
  const { conditions = "", ...numbers } = readFields(form, EFFECTS);
  return {
    ...readFields(form, [...DESCRIPTION, { name: "text", kind: "text" }]),
    effects: { ...numbers, conditions: wordsIn(String(conditions)) },
  };
}

/** One creature's lasting injuries, and all that the GM can do about them. */
export class Injuries {
  #open: OpenForm | null = null;

  constructor(readonly panel: PanelContext) {}

  render(creature: Creature): TemplateResult {
    const { injuries, details } = creature;
    const mayChange = details.tracked && !isDead(creature);
    const item = (injury: Injury) => html`<li class="inset stack" aria-label=${injury.name}>
      <div class="cluster">
        <strong>${injury.name}</strong><span class="hint">${sayDaysLeft(injury)}</span>
      </div>
      ${injuryDetails(injury)}
      ${mayChange ? this.#tools(creature, injury) : nothing}
    </li>`;
    return html`${hint(injuries.length === 0 && say("panel.injuries.none"))}
      ${injuries.length ? html`<ul class="injuries stack">${repeat(injuries, ({ name }) => name, item)}</ul>` : nothing}
      ${
        mayChange
          ? html`<div class="cluster">
                ${this.#others(creature).length ? this.#opener("injure") : nothing}
                ${this.#opener("write_injury")}
              </div>
              ${this.#form(creature)}`
          : hint(isDead(creature) && injuries.length > 0 && say("panel.injuries.dead"))
      }`;
  }

  #tools(creature: Creature, injury: Injury): TemplateResult {
    const { name } = injury;
    const direct = (step: string) =>
      button(say(`injuries.${step}`), () =>
        this.panel.send([{ do: step, who: creature.id, name }]),
      );
    const hasOthers = this.#others(creature).length > 0;
    return html`<div class="cluster">
        ${hasOthers ? [direct("reroll_injury"), this.#opener("swap_injury", name)] : nothing}
        ${this.#opener("write_injury", name)}${this.#opener("set_injury_days", name)}
        ${direct("mend")}
      </div>
      ${this.#form(creature, injury)}`;
  }

  /** The table's entries that it does not have. */
  #others({ injuries }: Creature): InjuryEntry[] {
    const had = new Set(injuries.map(({ name }) => folded(name)));
    const table = this.panel.world.options.injuries?.table ?? [];
    return table.filter(({ name }) => !had.has(folded(name)));
  }

  #show(form: OpenForm | null): void {
    this.panel.update(() => (this.#open = form));
  }

  #opener(step: FormStep, about?: string): TemplateResult {
    const expanded = this.#open?.step === step && this.#open.about === about;
    const label = step === "write_injury" && about ? "write_instead" : step;
    const toggle = () => this.#show(expanded ? null : { step, about });
    return button(say(`panel.injuries.${label}`), toggle, { expanded });
  }

  #form(creature: Creature, injury?: Injury): unknown {
    const open = this.#open;
    if (!open || open.about !== injury?.name) return nothing;
    const { controls, read } = this.#fields(open.step, creature, injury);
    const submit = submitting(async (form) => {
      const result = await this.panel.send([{ do: open.step, who: creature.id, ...read(form) }]);
      if (result && !result.events.some(({ refused }) => refused)) this.#show(null);
    });
    return keyed(
      open,
      html`<form class="stack" aria-label=${say(`step.${open.step}`)} ${ref(focusFirstField)} @submit=${submit}>
        ${controls}
        <div class="cluster">${submitButton(say("panel.injuries.save"))}${cancelButton(() => this.#show(null))}</div>
      </form>`,
    );
  }

  #fields(
    step: FormStep,
    creature: Creature,
    injury?: Injury,
  ): { controls: unknown; read: (form: HTMLFormElement) => object } {
    const name = injury?.name;
    if (step === "set_injury_days") {
      return {
        controls: html`<div class="cluster">${renderField({ ...DAYS, value: injury?.days })}</div>
          ${hint(say("panel.injuries.no_days"))}`,
        read: (form) => ({ name, days: null, ...readFields(form, [DAYS]) }),
      };
    }
    if (step === "write_injury") {
      return {
        controls: html`<div class="cluster">${DESCRIPTION.map(renderField)}</div>
          <label class="field"><span>${say("panel.injuries.field.text")}</span>
            <textarea name="text" rows="2" maxlength=${MOST.text}></textarea>
          </label>
          <div class="cluster">${EFFECTS.map(renderField)}</div>`,
        read: (form) => ({ ...writtenIn(form), replaces: name }),
      };
    }
    const option = (entry: InjuryEntry) => html`<option value=${entry.name}>${entry.name}</option>`;
    return {
      controls: html`<label class="field"><span>${say("panel.injuries.field.entry")}</span>
        <select name="entry">${this.#others(creature).map(option)}</select>
      </label>`,
      read: (form) => {
        const chosen = new FormData(form).get("entry");
        return name ? { name, to: chosen } : { name: chosen };
      },
    };
  }
}
