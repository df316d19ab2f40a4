/** The fields of one entry. What is typed reaches the draft at once, unless it is refused. */

import { html, nothing, type TemplateResult } from "lit";
import type { InjuryEffects, InjuryEntry } from "../../client/protocol";
import { INJURED_ABILITIES } from "../../widgets/injuries";
import { say } from "../../words";
import { folded, keywordsIn, lengthOf, MOST, Refusal } from "./entries";

type Control = HTMLInputElement | HTMLTextAreaElement;
type Take = (text: string) => void;

/** A refusal shows under its field, and stops the form around it from being saved. */
function field(label: string, kind: string, control: TemplateResult, take: Take): TemplateResult {
  const check = ({ target, currentTarget }: Event) => {
    const input = target as Control;
    input.setCustomValidity("");
    try {
      if (input.validity.valid) take(input.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      input.setCustomValidity(error.message);
    }
    const note = (currentTarget as Element).querySelector("small");
    if (note) note.textContent = input.validationMessage;
  };
  return html`<div class="injury-field ${kind}" @input=${check}>
    <label class="field"><span>${label}</span>${control}</label>
    <small class="caution" aria-live="polite"></small>
  </div>`;
}

interface Bounds {
  min: number;
  max: number;
  step?: "any";
  /** What a blank field means. */
  blank: string;
}

export function numberField(
  label: string,
  value: number | null,
  { min, max, step, blank }: Bounds,
  take: (value: number | null) => void,
): TemplateResult {
  const control = html`<input type="number" min=${min} max=${max} step=${step ?? nothing}
    placeholder=${blank} value=${value ?? nothing} />`;
  return field(label, "number", control, (text) => take(text === "" ? null : Number(text)));
}

function within(text: string, most: number): string {
  const count = lengthOf(text);
  if (count > most) throw new Refusal(say("injury_editor.too_long", { count, most }));
  return text.toWellFormed();
}

export function entryFields(
  entry: InjuryEntry,
  table: InjuryEntry[],
  change: (fields: Partial<InjuryEntry>) => void,
): TemplateResult {
  const { effects } = entry;
  const label = (name: string) => say(`injury_editor.field.${name}`);
  const affect = (fields: Partial<InjuryEffects>) => change({ effects: { ...effects, ...fields } });
  const rename = (text: string) => {
    const name = within(text.trim(), MOST.name);
    if (!name) throw new Refusal(say("injury_editor.no_name"));
    if (table.some((other) => other !== entry && folded(other.name) === folded(name))) {
      throw new Refusal(say("injury_editor.name_taken"));
    }
    change({ name });
  };
  const keywords = (name: "types" | "conditions", list: string[], take: (list: string[]) => void) =>
    field(
      label(name),
      "text",
      html`<input value=${list.join(", ")} placeholder=${say(`injury_editor.blank.${name}`)} />`,
      (text) => take(keywordsIn(text, MOST[name])),
    );
  const count = (name: "weight" | "days" | "cured_by", min: number, usual: number | null) =>
    numberField(
      label(name),
      entry[name],
      { min, max: MOST[name], blank: String(usual ?? say(`injury_editor.blank.${name}`)) },
      (value) => change({ [name]: value ?? usual }),
    );
  const ability = (name: (typeof INJURED_ABILITIES)[number]) =>
    numberField(
      say(`ability.${name}`),
      effects[name] || null,
      { min: -MOST.ability, max: MOST.ability, blank: "0" },
      (value) => affect({ [name]: value ?? 0 }),
    );
  return html`<div class="injury-fields">
      ${field(label("name"), "text", html`<input required value=${entry.name} />`, rename)}
      ${keywords("types", entry.types, (types) => change({ types }))}
    </div>
    <div class="injury-fields">
      ${count("weight", 1, 1)}${count("days", 1, null)}${count("cured_by", 0, null)}
    </div>
    <div class="injury-fields">
      ${INJURED_ABILITIES.map(ability)}
      ${numberField(
        label("speed"),
        effects.speed === 1 ? null : effects.speed,
        { min: 0, max: MOST.speed, step: "any", blank: "1" },
        (speed) => affect({ speed: speed ?? 1 }),
      )}
      ${keywords("conditions", effects.conditions, (conditions) => affect({ conditions }))}
    </div>
    ${field(
      label("text"),
      "",
      html`<textarea rows="3" aria-label=${label("text")} .defaultValue=${entry.text}></textarea>`,
      (text) => change({ text: within(text, MOST.text) }),
    )}`;
}
