import { html, nothing, type TemplateResult } from "lit";
import type { MarkStep } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { iconButton, submitButton } from "../../widgets/button";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { idsOf } from "../creatures";
import { caution } from "../parts/controls";
import {
  type Field,
  readChanges,
  renderField,
  same,
  submitting,
  type Value,
} from "../parts/fields";
import { saySheetFields } from "../parts/state";
import { marks } from "./marks";

/** A value that was only assumed is left blank, so that typing the same one still confirms it. */
function filledIn(field: Field, creatures: Creature[]): Field {
  const [value, ...others] = creatures.map(({ details }) => details.sheet[field.name] as Value);
  const blank = (placeholder: string) => ({
    ...field,
    value: undefined,
    required: false,
    placeholder,
  });
  if (others.some((other) => !same(other, value))) return blank(say("panel.sheet.various"));
  if (value === null || value === undefined) return blank(say("panel.sheet.unset"));
  if (isAssumed(field, creatures)) {
    const choice = field.choices?.find((each) => each.value === value);
    return blank(`${choice ? say(choice.label) : value}?`);
  }
  return { ...field, value, placeholder: "", required: !field.clearable };
}

const isAssumed = ({ name }: Field, creatures: Creature[]) =>
  creatures.some(({ details }) => details.unread.includes(name));

/** In Foundry a creature is named after its token, so the GM renames the token instead. */
function nameField({ host }: PanelContext, [only, ...others]: Creature[]): Field[] {
  if (!host.standalone || !only || others.length) return [];
  return [{ name: "name", kind: "text", required: true, max: 200, value: only.details.name }];
}

export function sheet(panel: PanelContext, creatures: Creature[]): TemplateResult {
  const who = idsOf(creatures);
  const naming = nameField(panel, creatures);
  const fields = panel.manifest.sheet.map((field) => filledIn(field, creatures));
  const values = saySheetFields(creatures.flatMap(({ details }) => details.unread));
  const save = submitting(async (form) => {
    const renamed = readChanges(form, naming) as Pick<MarkStep, "name">;
    const corrections = readChanges(form, fields) as MarkStep["corrections"];
    if (renamed.name === null) return panel.showErrors(say("panel.table.nameless"));
    if (Object.keys({ ...renamed, ...corrections }).length === 0) {
      return panel.showErrors(say("panel.sheet.unchanged"));
    }
    return panel.send([{ do: "mark", who, ...renamed, corrections }]);
  });
  const cell = (field: Field) => {
    const corrected = creatures.some(({ details }) => field.name in details.corrections);
    const label = say("panel.sheet.uncorrect", { value: say(`sheet.${field.name}`) });
    const uncorrect = () => panel.send([{ do: "mark", who, uncorrect: [field.name] }]);
    return html`<div class="cell" ?data-unread=${isAssumed(field, creatures)}
      ?data-corrected=${corrected}>
      ${renderField(field)}${corrected ? iconButton("undo", label, uncorrect) : nothing}
    </div>`;
  };
  return html`${marks(panel, creatures)}
    ${caution(values && say("panel.sheet.unread", { values }))}
    <form class="cluster" aria-label=${say("panel.section.sheet")} @submit=${save}>
      ${naming.map(renderField)}${fields.map(cell)}${submitButton(say("panel.sheet.save"))}
    </form>`;
}
