import { html, nothing, type TemplateResult } from "lit";
import type { MarkStep } from "../../service/protocol";
import type { Creature } from "../../service/types";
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
  if (!isUnread(field, creatures)) return { ...field, value: value as Value, placeholder: "" };
  return blank(`${field.words ? say(`${field.words}.${value}`) : value}?`);
}

const isUnread = ({ name }: Field, creatures: Creature[]) =>
  creatures.some(({ details }) => details.unread.includes(name));

export function sheet(session: Session, creatures: Creature[]): TemplateResult {
  const who = idsOf(creatures);
  const fields = FORMS[session.world.ruleset].sheet.map((field) => filledIn(field, creatures));
  const unread = [...new Set(creatures.flatMap(({ details }) => details.unread))];
  const save = submitting(async (form) => {
    const changed = Object.entries(readFields(form, fields)).filter(
      ([key, value]) => value !== fields.find(({ name }) => name === key)?.value,
    );
    if (changed.length === 0) return session.tell([say("panel.sheet.unchanged")]);
    const corrections = Object.fromEntries(changed) as MarkStep["corrections"];
    return session.send([{ do: "mark", who, corrections }]);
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
      ${fields.map(cell)}${submitButton(say("panel.sheet.save"))}
    </form>`;
}
