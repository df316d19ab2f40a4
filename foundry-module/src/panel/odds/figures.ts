import type { Creature } from "../../client/types";
import { say } from "../../words";
import { idsOf, isAtRisk } from "../creatures";
import { type Session, sayFailure } from "../session";

/** Few enough that the worst-off get their figures without waiting for the rest. */
const AT_ONCE = 4;

/** A number, a failure's words, or undefined while it is being worked out. */
export type Figure = number | string | undefined;

/** Rounding never promises a certainty that the odds do not hold. */
export function sayChance(chance: number): string {
  const percent = Math.round(chance * 100);
  const certain = Math.abs(chance - Math.round(chance)) < 1e-9;
  if (!certain && percent === 100) return say("panel.odds.nearly_all");
  if (!certain && percent === 0) return say("panel.odds.nearly_none");
  return say("panel.odds.percent", { percent });
}

export const sayFigure = (figure: Figure): string =>
  typeof figure === "number" ? sayChance(figure) : figure === undefined ? "…" : "?";

export function outlook(figure: Figure): string {
  if (typeof figure !== "number") return "unknown";
  return figure < 0.5 ? "grim" : figure < 0.9 ? "doubtful" : "good";
}

/** A creature that waits has steps still to come, so the odds of its view would mislead. */
export const hasOdds = (creature: Creature): boolean =>
  isAtRisk(creature) && !creature.details.prompt;

/**
 * Each creature's chance of surviving. A changed creature is a new object, so it is asked about
 * anew. A healer's patient also depends on other creatures, so its figure lasts for one entry.
 */
export class SurvivalFigures {
  readonly #known = new WeakMap<Creature, { figure: Figure; seq: number }>();
  #asking = false;

  constructor(readonly session: Session) {}

  of(creature: Creature): Figure {
    const known = this.#known.get(creature);
    const isStale = creature.details.care && known?.seq !== this.session.client.seq;
    return isStale ? undefined : known?.figure;
  }

  /** Asks for the first few of these that lack a figure. The answer redraws, which asks again. */
  async fillIn(creatures: Creature[]): Promise<void> {
    const { client } = this.session;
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
    this.session.change(() => (this.#asking = false));
  }
}
