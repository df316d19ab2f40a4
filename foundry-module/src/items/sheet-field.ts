/** The field on an item's own sheet in which the GM says what it counts as. */
import { html, render } from "lit";
import { save } from "../actors/settings";
import { listen } from "../foundry/api";
import {
  CHOICES,
  choiceKey,
  chosenFor,
  effectAs,
  type ItemEffect,
  type Items,
} from "../sheets/items";
import type { Table } from "../table/table";
import { attempt } from "../widgets/button";
import { select } from "../widgets/select";
import { say } from "../words";

const FIELD = "bleedout-counts-as";

interface Sheet {
  document: unknown;
  isEditable: boolean;
}

export function installSheetField(table: Table, items: Items): void {
  const draw = ({ document: item, isEditable }: Sheet, sheet: HTMLElement) => {
    sheet.querySelector(`.${FIELD}`)?.remove();
    if (!(item instanceof Item && isEditable && game.user.isGM && table.ruleset)) return;
    const facts = items.factsOf(item);
    if (!facts) return;
    const byData = say("item.by_data", {
      effect: sayEffect(effectAs(undefined, facts, item.name)),
    });
    const options = CHOICES.map((choice): [string, string] => [choice, sayChoice(choice)]);
    const label = say("item.counts_as");
    const choose = (choice: string) => attempt(() => setChoice(item, choice));
    const field = document.createElement("div");
    field.className = `form-group ${FIELD}`;
    // The sheet is a form, which would take this change for one of its own.
    field.addEventListener("change", (event) => event.stopPropagation());
    render(
      html`<label>${label}</label>
        <div class="form-fields">${select(label, [["", byData], ...options], chosenFor(item) ?? "", choose)}</div>
        <p class="hint">${say("item.counts_as_hint")}</p>`,
      field,
    );
    const details = sheet.querySelector('.tab[data-tab="details"]');
    (details ?? sheet.querySelector("form, .window-content"))?.append(field);
  };
  listen("renderDocumentSheetV2", draw);
  // The older kind of sheet hands over its element in a jQuery list.
  listen("renderItemSheet", (app: Sheet, [sheet]: HTMLElement[]) => sheet && draw(app, sheet));
}

function setChoice(item: Item, choice: string): Promise<void> {
  const choices = new Map(game.settings.get("bleedout", "countsAs"));
  if (choice) choices.set(choiceKey(item), choice);
  else choices.delete(choiceKey(item));
  return save("countsAs", [...choices]);
}

function sayChoice(choice: string): string {
  return /^\d+$/.test(choice) ? say("item.as.cure", { level: choice }) : say(`item.as.${choice}`);
}

function sayEffect(effect: ItemEffect | undefined): string {
  if (effect?.kind !== "cure") return sayChoice(effect?.kind ?? "nothing");
  const { spell, level } = effect.cure;
  if (spell === "heal") return sayChoice(spell);
  return level == null ? say("item.as.named_cure") : sayChoice(String(level));
}
