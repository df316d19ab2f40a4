/** The system stores exhaustion on the actor, and then makes an effect agree, which is what counts. */

import { listen, numberAt, read, update } from "../../foundry/api";
import { isMirrored } from "../../sheets/counts";
import type { Capture } from "../game-system";

export const EXHAUSTION = "system.attributes.exhaustion";
const EFFECT_ID = "dnd5eexhaustion0";

/** The actors whose stored level has changed, until their effect is seen to agree. */
const changed = new Set<string>();

/** Version 6 moves the effect by the difference, so a second change meanwhile would overshoot. */
export function isEffectBehind(actor: Actor): boolean {
  if (numberAt(actor, EXHAUSTION) === numberAt(actor._source, EXHAUSTION))
    changed.delete(actor.uuid);
  return changed.has(actor.uuid);
}

export function watchExhaustion(capture: Capture): void {
  listen("updateActor", (actor: Actor, changes: object) => {
    if (read(changes, EXHAUSTION) !== undefined) changed.add(actor.uuid);
  });
  // Version 6's token HUD changes the effect alone. Storing its level makes that an ordinary edit.
  listen(
    "updateActiveEffect",
    ({ id, parent }: ActiveEffect, changes: object, _options: object, userId: string) => {
      const level = numberAt(changes, "system.level");
      if (id !== EFFECT_ID || level === undefined || userId !== game.user.id) return;
      if (!(parent instanceof Actor) || !isMirrored("exhaustion") || !capture.isTracked(parent))
        return;
      if (level !== numberAt(parent._source, EXHAUSTION))
        void update(parent, { [EXHAUSTION]: level });
    },
  );
}
