import { stampOf } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import type { Inbox } from "../outbox/outbox";
import { changeBetween } from "../sheets/happenings";
import type { Pools, SystemAdapter } from "../systems/adapter";
import type { Recorder } from "./recorder";

/** A name that every tab gives to the same event, and none to the next one like it. */
export function sharedEntryId(actor: Actor, inbox: Inbox, ...facts: (string | number)[]): string {
  const state = [(actor.token ?? actor).id, stampOf(actor)?.seq ?? 0, inbox.on(actor).length];
  return [...state, ...facts].join("_").replace(/[^\w-]/g, "_");
}

/**
 * Turns into a correction any change of hit points that no adapter saw, such as an edit of a
 * token's data or of its base actor. Every paired GM tab does so, since none may be online.
 */
export class Drift {
  readonly #seen = new Map<string, Pools | null>();

  constructor(
    private readonly adapter: SystemAdapter,
    private readonly inbox: Inbox,
    private readonly recorder: Recorder,
  ) {}

  /** Takes the actor's pools as accounted for. */
  accept(actor: Actor): void {
    if (this.adapter.isCreature(actor)) this.#seen.set(keyOf(actor), this.adapter.readPools(actor));
  }

  correct(actor: Actor): void {
    const before = this.#seen.get(keyOf(actor));
    this.accept(actor);
    const after = this.#seen.get(keyOf(actor));
    if (!before || !after) return;
    const change = changeBetween(before, after, this.adapter.hpFollowsMax);
    if (change.happenings.length === 0) return;
    const id = sharedEntryId(actor, this.inbox, before.hp, after.hp, after.temp);
    void this.recorder.save(actor, { ...change, inCombat: false }, id);
  }
}

/** An actor that has become another creature, or a creature's new actor, has nothing to differ from. */
function keyOf(actor: Actor): string {
  return `${creatureIdOf(actor)} ${actor.uuid}`;
}
