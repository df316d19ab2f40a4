/** Forms keep their own typing, so a redraw never disturbs it. They are read when submitted. */
import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../../client/types";
import { say } from "../../words";

export type Value = boolean | number | string | number[] | null;
export type Values = Record<string, Value>;

export interface Field {
  name: string;
  kind: "number" | "fraction" | "text" | "numbers" | "faces" | "flag" | "choice";
  /** A catalogue key; by default `panel.field.<name>`. */
  label?: string;
  value?: Value;
  placeholder?: string;
  required?: boolean;
  min?: number;
  max?: number;
  /** Each is worded by `<words>.<choice>`. */
  choices?: readonly string[];
  words?: string;
  /** What each choice sends, where that is not its own name. */
  values?: Record<string, Value>;
  /** A sheet value that a creature can do without. */
  clearable?: boolean;
  /** Without this, the field is offered for every creature. */
  appliesTo?(view: View): boolean;
}

export const REASON: Field = { name: "reason", kind: "text", max: 1_000 };
export const DICE: Field = { name: "dice", kind: "faces", max: 4_000 };

/** Lists of numbers. The browser holds them to these, and says why beside the field. */
const LISTS: Partial<Record<Field["kind"], string>> = {
  numbers: String.raw`[\s,]*(\d{1,6}([\s,]+|$))*`,
  faces: String.raw`[\s,]*((100|[1-9]\d?)([\s,]+|$))*`,
};

function control(field: Field): TemplateResult {
  const { name, kind, value, min, max } = field;
  if (kind === "choice") {
    return html`<select name=${name}>
      ${value === undefined ? html`<option value="">${field.placeholder}</option>` : nothing}
      ${field.choices?.map(
        (choice) =>
          html`<option value=${choice} ?selected=${choice === value}>
            ${say(`${field.words}.${choice}`)}
          </option>`,
      )}
    </select>`;
  }
  const numeric = kind === "number" || kind === "fraction";
  return html`<input
    name=${name}
    type=${numeric ? "number" : "text"}
    step=${kind === "fraction" ? "any" : nothing}
    min=${min ?? nothing}
    max=${(numeric && max) || nothing}
    maxlength=${(!numeric && max) || nothing}
    pattern=${LISTS[kind] ?? nothing}
    title=${kind in LISTS ? say(`panel.${kind}`) : nothing}
    placeholder=${field.placeholder ?? (field.required ? nothing : say("panel.optional"))}
    value=${value ?? nothing}
    ?required=${field.required}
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
  return html`<label class="field ${field.kind}"><span>${label}</span>${control(field)}</label>`;
}

function parse({ kind, values }: Field, text: string): Value {
  if (kind === "number" || kind === "fraction") return Number(text);
  if (kind in LISTS) return (text.match(/\d+/g) ?? []).map(Number);
  return values ? (values[text] ?? null) : text;
}

/** Fields left blank are left out. */
export function readFields(form: HTMLFormElement, fields: Field[]): Values {
  const data = new FormData(form);
  const values: Values = {};
  for (const field of fields) {
    const { name, kind } = field;
    const text = String(data.get(name) ?? "").trim();
    if (kind === "flag") values[name] = data.has(name);
    else if (text) values[name] = parse(field, text);
  }
  return values;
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
