import { discard, listen, numberAt, read, update } from "../../foundry/api";
import { D20_POOLS } from "../../sheets/pools";
import type { Capture } from "../game-system";

export function isAdvancement(options: object): boolean {
  return read(options, "isAdvancement") === true;
}

/**
 * A new level writes hit points before their maximum, which hides the rise until that follows.
 * So the hit points are held back, and written afterwards as an ordinary change.
 */
export function watchAdvancement(capture: Capture): void {
  const heldBack = new Map<string, number>();
  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    if (!isAdvancement(options) || !capture.isTracked(actor)) return;
    const hp = numberAt(changes, D20_POOLS.hp);
    const stored = numberAt(actor._source, D20_POOLS.hp);
    if (hp !== undefined && hp !== stored) heldBack.set(actor.uuid, hp);
    discard(changes, D20_POOLS.hp);
    // The update is a copy of the whole actor, as it was when the dialog opened.
    discard(changes, "flags.bleedout");
  });
  listen("dnd5e.advancementManagerComplete", ({ actor }: { actor: Actor }) => {
    const hp = heldBack.get(actor.uuid);
    if (heldBack.delete(actor.uuid)) void update(actor, { [D20_POOLS.hp]: hp });
  });
}
