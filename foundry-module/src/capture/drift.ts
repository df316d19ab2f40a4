import { creatureIdOf } from "../actors/identity";
import { isCreature, readPools } from "../actors/sheet";
import { changeBetween } from "../sheets/happenings";
import type { Pools } from "../sheets/pools";
import { gameSystem } from "../systems";
import type { Recorder } from "./recorder";

/**
 * Saves as a correction any change of hit points that was not captured, such as an edit of a
 * token's data or of its base actor. Every paired GM tab does so, since none may hold the lease.
 */
export class Drift {
  readonly #seen = new Map<string, Pools | null>();

  constructor(private readonly recorder: Recorder) {}

  /** Takes the actor's pools as accounted for. */
  accept(actor: Actor): void {
    if (isCreature(actor)) this.#seen.set(keyOf(actor), readPools(actor));
  }

  correct(actor: Actor): void {
    const before = this.#seen.get(keyOf(actor));
    this.accept(actor);
    const after = this.#seen.get(keyOf(actor));
    if (!before || !after) return;
    const change = changeBetween(before, after, gameSystem().hpFollowsMax);
    if (change.happenings.length === 0) return;
    const facts = [before.hp, after.hp, after.temp];
    void this.recorder.saveOnce(actor, { ...change, inCombat: false }, facts);
  }
}

/** An actor that has become another creature, or a creature's new actor, starts afresh. */
function keyOf(actor: Actor): string {
  return `${creatureIdOf(actor)} ${actor.uuid}`;
}
