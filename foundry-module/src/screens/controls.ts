/** The ways in that Foundry offers a module: a token control, a key and a settings menu. */

import { attempt } from "../foundry/notify";
import type { Table } from "../table/table";
import type { Windows } from "../windows";

export function installControls(table: Table, { panel, pairing }: Windows): void {
  const togglePanel = () =>
    void attempt(() => {
      if (!table.client) return pairing.open();
      return panel.rendered ? panel.close() : panel.show();
    });

  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens || !game.user.isGM) return;
    tokens.tools.bleedout = {
      name: "bleedout",
      title: "BLEEDOUT.controls.panel",
      icon: "fa-solid fa-droplet",
      order: Object.keys(tokens.tools).length,
      button: true,
      onChange: togglePanel,
    };
  });

  game.keybindings.register("bleedout", "panel", {
    name: "BLEEDOUT.controls.panel",
    editable: [{ key: "KeyB" }],
    restricted: true,
    onDown: () => {
      togglePanel();
      return true;
    },
  });

  // Foundry makes a new application for each click on a menu, and there is one pairing window.
  class PairingMenu extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await pairing.open();
      return this;
    }
  }
  game.settings.registerMenu("bleedout", "pairing", {
    name: "BLEEDOUT.pairing.menu_name",
    label: "BLEEDOUT.pairing.title",
    hint: "BLEEDOUT.pairing.menu_hint",
    icon: "fa-solid fa-link",
    type: PairingMenu,
    restricted: true,
  });

  game.settings.register("bleedout", "pairingOffered", {
    scope: "world",
    config: false,
    type: Boolean,
    default: false,
  });
  Hooks.once("ready", async () => {
    if (!game.user.isGM || table.ruleset || game.settings.get("bleedout", "pairingOffered")) return;
    await pairing.open();
    await game.settings.set("bleedout", "pairingOffered", true);
  });
}
