/** Remembers which conditions the system or another module will not let an actor keep. */

/** A condition that automation takes off this often, this quickly, is not put back again. */
const REMOVALS = 3;
const WITHIN_MS = 10_000;

class Refusals {
  readonly #refused = new Map<string, Set<string>>();
  /** For each actor and condition, when automation lately took it off. */
  readonly #removedAt = new Map<string, number[]>();
  /** For each actor, what anyone has taken off since its latest painting began. */
  readonly #removed = new Map<string, Set<string>>();

  /** Whether setting this condition again would only start a loop. */
  has({ uuid }: Actor, condition: string): boolean {
    const isKnown = this.#refused.get(uuid)?.has(condition) ?? false;
    return isKnown || this.#recentRemovals(`${uuid} ${condition}`).length >= REMOVALS;
  }

  noteRemoval({ uuid }: Actor, condition: string, byAutomation: boolean): void {
    this.#removed.get(uuid)?.add(condition);
    const key = `${uuid} ${condition}`;
    if (byAutomation) this.#removedAt.set(key, [...this.#recentRemovals(key), performance.now()]);
  }

  beginPainting({ uuid }: Actor): void {
    this.#removed.set(uuid, new Set());
  }

  /**
   * Of the conditions that the actor lacks after a painting, returns those that were refused. One
   * that was set and then taken off will be set again by the next painting.
   */
  endPainting(actor: Actor, missing: string[]): string[] {
    const removed = this.#removed.get(actor.uuid);
    this.#removed.delete(actor.uuid);
    const refused = missing.filter((it) => !removed?.has(it) || this.has(actor, it));
    if (refused.length > 0) this.#refused.set(actor.uuid, new Set(refused));
    else this.#refused.delete(actor.uuid);
    return refused;
  }

  #recentRemovals(key: string): number[] {
    return (this.#removedAt.get(key) ?? []).filter((at) => performance.now() - at < WITHIN_MS);
  }
}

export const refusals = new Refusals();
