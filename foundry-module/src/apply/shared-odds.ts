import type { Connected } from "../client/client";

const ODDS_PER_QUERY = 50;

/** The survival odds that players see if the GM allows it. They follow a paint, never delay one. */
export class SharedOdds {
  readonly #survives = new Map<string, number>();

  constructor(private readonly client: Connected) {}

  of(id: string): number | undefined {
    return this.#isShared(id) ? this.#survives.get(id) : undefined;
  }

  /** Resolves to the creatures that have a new figure. */
  async refresh(ids: string[]): Promise<string[]> {
    for (const id of ids) if (!this.#isShared(id)) this.#survives.delete(id);
    // A patient's figure changes with its healer, and with the healer's other patients.
    const tended = [...this.#survives.keys()].filter(
      (id) => this.client.creatures.get(id)?.details.care,
    );
    const who = [...new Set([...ids, ...tended])]
      .filter((id) => this.#isShared(id))
      .slice(0, ODDS_PER_QUERY);
    if (who.length === 0) return [];
    // With no answer, a player is better off with no figure than with an old one.
    const reply = await this.client.ask({ type: "odds", who, plan: false }).catch(() => null);
    for (const id of who) {
      const survives = reply?.odds[id]?.survives;
      if (survives === undefined) this.#survives.delete(id);
      else this.#survives.set(id, survives);
    }
    return who;
  }

  #isShared(id: string): boolean {
    const details = this.client.creatures.get(id)?.details;
    return this.client.world.settings.share_odds && !!details?.player && details.status.at_risk;
  }
}
