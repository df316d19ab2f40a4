/** Spells and other items: the buttons on their chat cards, and the GM's field on their sheets. */
import { gameSystem } from "../systems";
import type { Table } from "../table/table";
import { installCardButtons } from "./card-buttons";
import { installSheetField } from "./sheet-field";

export function installItems(table: Table): void {
  const { items } = gameSystem();
  if (!items) return;
  installCardButtons(table, items);
  installSheetField(table, items);
}
