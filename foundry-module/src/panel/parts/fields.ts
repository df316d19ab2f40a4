/** Forms hold what is typed in them, so a redraw never disturbs it. They are read on submit. */
import { html, nothing, type TemplateResult } from "lit";
import type { FormChoice, FormField } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say } from "../../words";

export type Value = FormField["value"];
export type Values = Record<string, Value>;

/** A field from the manifest, or one of the panel's own, whose label is `panel.field.<name>`. */
export interface Field extends Partial<Omit<FormField, "kind">> {
  name: string;
  kind: FormField["kind"] | "faces";
  placeholder?: string;
}

export const REASON: Field = { name: "reason", kind: "text", max: 1_000 };
export const DICE: Field = { name: "dice", kind: "faces", max: 4_000 };

/** Each is worded by `<words>.<name>`. */
export const choicesOf = (words: string, names: string[]): FormChoice[] =>
  names.map((name) => ({ name, value: name, label: `${words}.${name}` }));

export const appliesTo = ({ needs }: Field, { view }: Creature): boolean =>
  !needs || Number(view[needs]) > 0;

export const same = (a: unknown, b: unknown): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

/** Patterns for lists of numbers. The browser checks them, and says why beside the field. */
const LISTS: Partial<Record<Field["kind"], string>> = {
  numbers: String.raw`[\s,]*(\d{1,6}([\s,]+|$))*`,
  faces: String.raw`[\s,]*([1-9]\d{0,5}([\s,]+|$))*`,
};

function dropDown(field: Field, blank: unknown, onChange?: (event: Event) => void): TemplateResult {
  const { name, kind, value, choices = [], required, clearable } = field;
  const chosen = choices.find((choice) => choice.value === value);
  const mayBeBlank = kind !== "choice" || !chosen || clearable;
  return html`<select name=${name} ?required=${required && kind === "choice"} @change=${onChange}>
    ${mayBeBlank ? html`<option value="">${blank}</option>` : nothing}
    ${choices.map(
      (each) =>
        html`<option value=${each.name} ?selected=${each === chosen}>${say(each.label)}</option>`,
    )}
  </select>`;
}

/** A field that is a number or a word gets both controls. A disabled one is not checked or read. */
function control(field: Field, label: string): TemplateResult {
  if (field.kind === "choice") return dropDown(field, field.placeholder);
  if (!field.choices?.length) return input(field);
  const isWord = field.choices.some(({ value }) => value === field.value);
  const toggle = ({ target }: Event) => {
    const { value, nextElementSibling: box } = target as HTMLSelectElement;
    box?.toggleAttribute("disabled", value !== "");
  };
  return html`${dropDown(field, say("panel.field.typed"), toggle)}
    ${input({ ...field, value: isWord ? null : field.value }, label, isWord)}`;
}

function input(field: Field, label?: string, disabled = false): TemplateResult {
  const { name, kind, value, min, max } = field;
  const numeric = kind === "number" || kind === "fraction";
  return html`<input
    name=${name}
    type=${numeric ? "number" : "text"}
    step=${kind === "fraction" ? "any" : nothing}
    min=${min ?? nothing}
    max=${(numeric ? max : null) ?? nothing}
    maxlength=${(!numeric && max) || nothing}
    pattern=${LISTS[kind] ?? nothing}
    title=${kind in LISTS ? say(`panel.${kind}`) : nothing}
    placeholder=${field.placeholder ?? (field.required ? nothing : say("panel.optional"))}
    value=${value ?? nothing}
    ?required=${field.required}
    ?disabled=${disabled}
    aria-label=${label ?? nothing}
    autocomplete="off"
  />`;
}

export function renderField(field: Field): TemplateResult {
  const label = say(field.label ?? `panel.field.${field.name}`);
  if (field.kind === "flag") {
    return html`<label class="flag">
      <input type="checkbox" name=${field.name} ?checked=${field.value === true} />${label}
    </label>`;
  }
  return html`<label class="field ${field.kind}"><span>${label}</span>${control(field, label)}</label>`;
}

function parse({ kind, choices }: Field, text: string): Value {
  const chosen = choices?.find(({ name }) => name === text);
  if (chosen) return chosen.value;
  if (kind === "number" || kind === "fraction") return Number(text);
  return kind in LISTS ? (text.match(/\d+/g) ?? []).map(Number) : text;
}

/** Fields left blank are left out. */
export function readFields(form: HTMLFormElement, fields: Field[]): Values {
  const data = new FormData(form);
  const values: Values = {};
  for (const field of fields) {
    const { name, kind } = field;
    const text = data.getAll(name).join("").trim();
    if (kind === "flag") values[name] = data.has(name);
    else if (text) values[name] = parse(field, text);
  }
  return values;
}

/** The values that differ from those that the form started with. One that was emptied is null. */
export function readChanges(form: HTMLFormElement, fields: Field[]): Values {
  const typed = readFields(form, fields);
  return Object.fromEntries(
    fields
      .filter(
        ({ name, kind, value }) =>
          !same(typed[name] ?? null, kind === "flag" ? !!value : (value ?? null)),
      )
      .map(({ name }) => [name, typed[name] ?? null]),
  );
}

export const reasonIn = (form: HTMLFormElement): string | undefined =>
  readFields(form, [REASON]).reason as string | undefined;

export const formOf = ({ currentTarget }: Event): HTMLFormElement =>
  (currentTarget as HTMLElement).closest("form") as HTMLFormElement;

const sending = new WeakSet<HTMLFormElement>();

/** A listener that acts once however fast it is clicked, and clears its form only on success. */
export function submitting(
  act: (form: HTMLFormElement, submitter: string) => Promise<unknown>,
): (event: Event) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const form = formOf(event);
    if (sending.has(form)) return;
    sending.add(form);
    const submitter = (event as SubmitEvent).submitter?.getAttribute("value") ?? "";
    if (await act(form, submitter).finally(() => sending.delete(form))) form.reset();
  };
}

/** For `ref` on a form that the GM has just opened. */
export function focusFirstField(form: Element | undefined): void {
  queueMicrotask(() => {
    const first = form?.querySelector<HTMLInputElement>("input, select");
    first?.focus();
    if (first?.localName === "input") first.select();
  });
}

/** Empties a file input, or choosing the same file again, once it is mended, would be no change. */
export function takeFile({ target }: Event): File | undefined {
  const input = target as HTMLInputElement;
  const [file] = input.files ?? [];
  input.value = "";
  return file;
}
