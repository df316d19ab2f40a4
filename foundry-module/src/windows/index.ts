import { DifferencesWindow } from "../setup/differences-window";
import { PairingWindow } from "../setup/pairing-window";
import type { Table } from "../table/table";
import { PanelWindow } from "./panel-window";

export interface Windows {
  panel: PanelWindow;
  pairing: PairingWindow;
  differences: DifferencesWindow;
}

export function createWindows(table: Table): Windows {
  return {
    panel: new PanelWindow(table),
    pairing: new PairingWindow(table),
    differences: new DifferencesWindow(table),
  };
}
