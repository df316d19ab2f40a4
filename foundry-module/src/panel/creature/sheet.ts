import { html, nothing, type TemplateResult } from "lit";
import type { MarkStep } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { idsOf } from "../creatures";
import { iconButton, submitButton } from "../parts/controls";
import { type Field, readFields, renderField, submitting, type Value } from "../parts/fields";
import { FORMS } from "../ruleset-forms";
import type { Session } from "../session";
import { marks } from "./marks";

/** A value that was only assumed is left blank, so that typing the same one still confirms it. */
function filledIn(field: Field, creatures: Creature[]): Field {
  const [value, ...others] = new Set(creatures.map(({ details }) => details.sheet[field.name]));
  const blank = (placeholder: string) => ({ ...field, value: undefined, placeholder });
  if (others.length) return blank(say("panel.sheet.various"));
  if (value === null || value === undefined) return blank(say("panel.sheet.unset"));
  if (isUnread(field, creatures)) {
    return blank(`${field.words ? say(`${field.words}.${value}`) : value}?`);
  }
  return { ...field, value: value as Value, placeholder: "", required: !field.clearable };
}

const isUnread = ({ name }: Field, creatures: Creature[]) =>
  creatures.some(({ details }) => details.unread.includes(name));

/** A virtual table names its creatures after their tokens, so there the token is renamed. */
function nameField({ host }: Session, [only, ...others]: Creature[]): Field[] {
  if (!host.standalone || !only || others.length) return [];
  return [{ name: "name", kind: "text", required: true, max: 200, value: only.details.name }];
}

/** The values that differ from those shown. One that was emptied is null. */
function changesIn(form: HTMLFormElement, fields: Field[]) {
  const typed = readFields(form, fields);
  return Object.fromEntries(
    fields
      .filter(({ name, value }) => typed[name] !== value)
      .map(({ name }) => [name, typed[name] ?? null]),
  );
}

export function sheet(session: Session, creatures: Creature[]): TemplateResult {
  const who = idsOf(creatures);
  const naming = nameField(session, creatures);
  const fields = FORMS[session.world.ruleset].sheet.map((field) => filledIn(field, creatures));
  const unread = [...new Set(creatures.flatMap(({ details }) => details.unread))];
  const save = submitting(async (form) => {
    const renamed = changesIn(form, naming) as Pick<MarkStep, "name">;
    const corrections = changesIn(form, fields) as MarkStep["corrections"];
    if (renamed.name === null) return session.tell([say("panel.table.nameless")]);
    if (Object.keys({ ...renamed, ...corrections }).length === 0) {
      return session.tell([say("panel.sheet.unchanged")]);
    }
    return session.send([{ do: "mark", who, ...renamed, corrections }]);
  });
  const cell = (field: Field) => {
    const corrected = creatures.some(({ details }) => field.name in details.corrections);
    const label = say("panel.sheet.uncorrect", { value: say(`sheet.${field.name}`) });
    const uncorrect = () => session.send([{ do: "mark", who, uncorrect: [field.name] }]);
    return html`<div class="cell" ?data-unread=${isUnread(field, creatures)}
      ?data-corrected=${corrected}>
      ${renderField(field)}${corrected ? iconButton("undo", label, uncorrect) : nothing}
    </div>`;
  };
  const values = unread.map((key) => say(`sheet.${key}`)).join(", ");
  return html`${marks(session, creatures)}
    ${unread.length ? html`<p class="caution">${say("panel.sheet.unread", { values })}</p>` : nothing}
    <form class="cluster" aria-label=${say("panel.section.sheet")} @submit=${save}>
      ${naming.map(renderField)}${fields.map(cell)}${submitButton(say("panel.sheet.save"))}
    </form>`;
}
