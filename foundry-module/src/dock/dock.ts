import { html, nothing, render } from "lit";
import { UNREADABLE_HOOKS } from "../actors/unreadable";
import { documentHooks, listen } from "../foundry/api";
import { redrawOnChange } from "../table/follow";
import type { Table } from "../table/table";
import { TreatWindow } from "../treat/treat-window";
import { icon } from "../widgets/icons";
import { prepareRoot } from "../widgets/root";
import type { Windows } from "../windows";
import { say } from "../words";
import { characters } from "./character";
import { Indicator } from "./indicator";

/** Besides the table's own state, these can start or end a notice, or change which character is shown. */
const REDRAW_HOOKS = [
  ...UNREADABLE_HOOKS,
  ...documentHooks("Setting", "Scene", "Combat", "User", "ActiveEffect"),
];

/** The corner above the list of players: the GM's indicator, or a player's own characters. */
export function installDock(table: Table, windows: Windows): void {
  const element = document.createElement("aside");
  element.id = "bleedout-dock";
  element.className = "bleedout";
  prepareRoot(element);

  const treat = new TreatWindow(table);
  const redraw = redrawOnChange(table, () => {
    if (!game.ready) return;
    const notes = () => [...element.querySelectorAll(".bleedout-character .bleedout-note")];
    const earlier = notes();
    render(game.user.isGM ? indicator.template() : playerCorner(table, treat), element);
    // With several characters the corner scrolls, and a turn or a save could come out of sight.
    notes()
      .find((note) => !earlier.includes(note))
      ?.scrollIntoView({ block: "nearest" });
  });
  const indicator = new Indicator(table, windows, redraw);
  for (const hook of REDRAW_HOOKS) listen(hook, redraw);

  Hooks.once("ready", () => {
    element.ariaLabel = say("title");
    document.getElementById("players")?.before(element);
    redraw();
  });
}

function playerCorner(table: Table, treat: TreatWindow) {
  const { manifest, pendingHits: count } = table;
  if (!table.ruleset) return nothing;
  return html`
    ${
      count > 0
        ? html`<p class="bleedout-indicator" data-state="waiting" role="status">
            ${icon("blood")} ${say("dock.waiting_for_gm", { count })}
          </p>`
        : nothing
    }
    <div class="bleedout-characters">${manifest && characters(table, manifest, treat)}</div>
  `;
}
