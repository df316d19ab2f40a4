/** Opens our windows from Foundry's token controls, a key and the settings. */
import type { LitWindow } from "../foundry/lit-window";
import type { Table } from "../table/table";
import { attempt } from "../widgets/button";
import type { Windows } from ".";

/** Foundry makes a new application for each click on a menu. This opens our one window instead. */
function opener(window: LitWindow) {
  return class extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await window.open();
      return this;
    }
  };
}

export function installControls(table: Table, { panel, pairing, system }: Windows): void {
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

  game.settings.registerMenu("bleedout", "system", {
    name: "BLEEDOUT.system.title",
    label: "BLEEDOUT.system.menu.label",
    hint: "BLEEDOUT.system.menu.hint",
    icon: "fa-solid fa-droplet",
    type: opener(system),
    restricted: true,
  });
  game.settings.registerMenu("bleedout", "pairing", {
    name: "BLEEDOUT.pairing.menu_name",
    label: "BLEEDOUT.pairing.title",
    hint: "BLEEDOUT.pairing.menu_hint",
    icon: "fa-solid fa-link",
    type: opener(pairing),
    restricted: true,
  });

  Hooks.once("ready", async () => {
    if (!game.user.isGM || table.ruleset || game.settings.get("bleedout", "pairingOffered")) return;
    await pairing.open();
    await game.settings.set("bleedout", "pairingOffered", true);
  });
}
