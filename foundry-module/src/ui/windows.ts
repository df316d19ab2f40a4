import type { Table } from "../table/table";
import { DifferencesWindow } from "./connection/differences-window";
import { PairingWindow } from "./connection/pairing-window";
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
