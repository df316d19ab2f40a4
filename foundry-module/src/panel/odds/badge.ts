import { html, type TemplateResult } from "lit";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { type Figure, hasOdds, outlook, sayFigure } from "./figures";

/** The chance of surviving, beside a creature at risk. */
export function oddsBadge(creature: Creature, figure: Figure, compare: () => void): TemplateResult {
  if (!hasOdds(creature)) return html`<span class="odds"></span>`;
  return html`<button type="button" class="bleedout-button quiet odds" data-outlook=${outlook(figure)}
    title=${typeof figure === "string" ? figure : say("panel.odds.compare")} @click=${compare}>
    <b>${sayFigure(figure)}</b> <small>${say("panel.odds.lives")}</small>
  </button>`;
}
