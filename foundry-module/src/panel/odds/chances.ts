import { html, type TemplateResult } from "lit";
import type { Creature } from "../../client/types";
import { say, sayChance } from "../../words";
import { type PanelContext, sayFailure } from "../context";
import { idsOf, isAtRisk } from "../creatures";

/** Small batches give the worst hurt their figures before the rest are worked out. */
const AT_ONCE = 4;

/** A number, the reason why there is none, or undefined while it is being worked out. */
type Chance = number | string | undefined;

export const sayFigure = (figure: Chance): string =>
  typeof figure === "number" ? sayChance(figure) : figure === undefined ? "…" : "?";

function outlook(figure: Chance): string {
  if (typeof figure !== "number") return "unknown";
  return figure < 0.5 ? "grim" : figure < 0.9 ? "doubtful" : "good";
}

/** A waiting creature has steps still to come, so the odds of its view would mislead. */
export const hasOdds = (creature: Creature): boolean =>
  isAtRisk(creature) && !creature.details.prompt;

/** The chance of surviving, beside a creature at risk. */
export function oddsBadge(creature: Creature, figure: Chance, compare: () => void): TemplateResult {
  if (!hasOdds(creature)) return html`<span class="odds"></span>`;
  return html`<button type="button" class="bleedout-button quiet odds" data-outlook=${outlook(figure)}
    title=${typeof figure === "string" ? figure : say("panel.odds.compare")} @click=${compare}>
    <b>${sayFigure(figure)}</b> <small>${say("panel.odds.lives")}</small>
  </button>`;
}

/**
 * Each creature's chance of surviving. The client replaces a creature's object when it changes,
 * which drops its figure. A patient's also depends on its healer, so any new entry drops that.
 */
export class SurvivalChances {
  readonly #known = new WeakMap<Creature, { figure: Chance; seq: number }>();
  #asking = false;

  constructor(readonly panel: PanelContext) {}

  of(creature: Creature): Chance {
    const known = this.#known.get(creature);
    const isStale = creature.details.care && known?.seq !== this.panel.client.seq;
    return isStale ? undefined : known?.figure;
  }

  /** Asks for the first few of these that lack a figure. The answer redraws, which asks again. */
  async request(creatures: Creature[]): Promise<void> {
    const { client } = this.panel;
    if (this.#asking || client.connection !== "online") return;
    const batch = creatures
      .filter((creature) => hasOdds(creature) && this.of(creature) === undefined)
      .slice(0, AT_ONCE);
    if (batch.length === 0) return;
    this.#asking = true;
    const { seq } = client;
    const answer = await client
      .ask({ type: "odds", who: idsOf(batch), plan: false })
      .catch(sayFailure);
    for (const creature of batch) {
      const figure = typeof answer === "string" ? answer : answer.odds[creature.id]?.survives;
      this.#known.set(creature, { figure: figure ?? say("panel.odds.unknown"), seq });
    }
    this.panel.update(() => (this.#asking = false));
  }
}
