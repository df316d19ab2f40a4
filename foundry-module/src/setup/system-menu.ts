import { findUnreadable } from "../actors/unreadable";
import { registerSwitchedOff } from "../foundry/switched-off";
import type { SystemAdapter } from "../systems/adapter";
import { d35e } from "../systems/d35e";
import { dnd5e } from "../systems/dnd5e";
import type { Conflict, GameSystem } from "../systems/game-system";
import { customSystemBuilder, unknownSystem, worldbuilding } from "../systems/generic";
import { registerPaths } from "../systems/generic/paths";
import { pf1 } from "../systems/pf1";
import { SharedAdapter } from "../systems/shared-adapter";
import type { Table } from "../table/table";
import { SystemWindow } from "./system-window";

const SYSTEMS: Record<string, GameSystem> = {
  "custom-system-builder": customSystemBuilder,
  D35E: d35e,
  dnd5e,
  pf1,
  worldbuilding,
};

let table: Table;
let adapter: SharedAdapter;
let systemWindow: SystemWindow;

export function chooseAdapter(): SystemAdapter {
  adapter = new SharedAdapter(SYSTEMS[game.system.id] ?? unknownSystem, () => table.paused);
  return adapter;
}

export function installSystems(liveTable: Table): void {
  table = liveTable;
  registerPaths();
  registerSwitchedOff();
  systemWindow = new SystemWindow(table, adapter);
  game.settings.registerMenu("bleedout", "system", {
    name: "BLEEDOUT.system.title",
    label: "BLEEDOUT.system.menu.label",
    hint: "BLEEDOUT.system.menu.hint",
    icon: "fa-solid fa-droplet",
    restricted: true,
    // Foundry makes a new application for each click, and we have one window.
    type: class extends foundry.applications.api.ApplicationV2 {
      override async render(): Promise<this> {
        await openSystemWindow();
        return this;
      }
    },
  });
}

export function systemConflicts(): Conflict[] {
  return adapter.system.conflicts();
}

export function unreadableActors(): Actor[] {
  return findUnreadable(table, adapter);
}

/** With `check`, "Check this world" starts at once. */
export async function openSystemWindow({ check = false } = {}): Promise<void> {
  await systemWindow.open();
  if (check) await systemWindow.check();
}
