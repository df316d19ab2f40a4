import { html, nothing, render } from "lit";
import type { Table } from "../../table/table";
import { say } from "../../words";
import { icon } from "../icons";
import { prepareRoot } from "../root";
import { redrawOnChange } from "../watch";
import type { Windows } from "../windows";
import { characters } from "./character";
import { Indicator } from "./indicator";

/** What can make or end a conflict with the game system, leave a combat behind, or pick a character. */
const CAUSES_OF_NOTICES = [
  "createSetting",
  "updateSetting",
  "createActor",
  "deleteActor",
  "createToken",
  "deleteToken",
  "canvasReady",
  "updateScene",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
  "updateUser",
] as const;

/** The corner above the list of players: the GM's indicator, or a player's own characters. */
export function installDock(table: Table, windows: Windows): void {
  const element = document.createElement("aside");
  element.id = "bleedout-dock";
  element.className = "bleedout";
  prepareRoot(element);

  const redraw = redrawOnChange(table, () => {
    if (game.ready) render(game.user.isGM ? indicator.template() : playerCorner(table), element);
  });
  const indicator = new Indicator(table, windows, redraw);
  for (const hook of CAUSES_OF_NOTICES) Hooks.on(hook, redraw);

  Hooks.once("ready", () => {
    element.ariaLabel = say("controls.title");
    document.getElementById("players")?.before(element);
    redraw();
  });
}

function playerCorner(table: Table) {
  if (!table.ruleset) return nothing;
  const count = table.waiting;
  return html`
    ${
      count > 0
        ? html`<p class="bleedout-indicator" data-state="waiting" role="status">
            ${icon("droplet")} ${say("dock.waiting_for_gm", { count })}
          </p>`
        : nothing
    }
    <div class="bleedout-characters">${characters(table)}</div>
  `;
}
