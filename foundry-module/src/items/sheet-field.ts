/** The field on an item's own sheet in which the GM says what it counts as. */
import { html, render } from "lit";
import { deletion, listen, worldActors } from "../foundry/api";
import {
  CHOICES,
  COUNTS_AS_FLAG,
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
        <div class="form-fields">${select(label, [["", byData], ...options], chosenFor(item) ?? "", choose)}</div>`,
      field,
    );
    const details = sheet.querySelector('.tab[data-tab="details"]');
    (details ?? sheet.querySelector("form, .window-content"))?.append(field);
  };
  listen("renderDocumentSheetV2", draw);
  // The older kind of sheet hands over its element in a jQuery list.
  listen("renderItemSheet", (app: Sheet, [sheet]: HTMLElement[]) => sheet && draw(app, sheet));

  let wasOn = false;
  table.on("state", () => {
    if (wasOn && !table.ruleset && game.user.isActiveGM) void attempt(removeChoices);
    wasOn = table.ruleset !== null;
  });
}

function setChoice(item: Item, choice: string): Promise<unknown> {
  return item.update(
    choice ? { [COUNTS_AS_FLAG]: choice } : deletion("flags.bleedout", "countsAs"),
  );
}

/** An unlinked token inherits its actor's items, so those go first. */
async function removeChoices(): Promise<void> {
  for (const holder of [game, ...worldActors()]) {
    for (const item of holder.items.contents) if (chosenFor(item)) await setChoice(item, "");
  }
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
