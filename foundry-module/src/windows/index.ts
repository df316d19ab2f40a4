import { DifferencesWindow } from "../setup/differences-window";
import { PairingWindow } from "../setup/pairing-window";
import { SystemWindow } from "../setup/system-window";
import type { Table } from "../table/table";
import { PanelWindow } from "./panel-window";

export type Windows = ReturnType<typeof createWindows>;

export function createWindows(table: Table) {
  const system = new SystemWindow(table);
  return {
    system,
    panel: new PanelWindow(table),
    pairing: new PairingWindow(table, system),
    differences: new DifferencesWindow(table),
  };
}
