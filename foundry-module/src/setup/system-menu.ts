import type { Table } from "../table/table";
import { SystemWindow } from "./system-window";

let systemWindow: SystemWindow;

export function installSystemMenu(table: Table): void {
  systemWindow = new SystemWindow(table);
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

/** With `check`, "Check this world" starts at once. */
export async function openSystemWindow({ check = false } = {}): Promise<void> {
  await systemWindow.open();
  if (check) await systemWindow.check();
}
