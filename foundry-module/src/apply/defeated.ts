/** The combat tracker's defeated mark. Only a mark that Bleedout set is ever taken off. */

import { readFlag } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { deletion, OURS } from "../foundry/api";

/** `isDead` gives undefined for a creature whose combatants should be left as they are. */
export function markDefeated(isDead: (id: string) => boolean | undefined): Promise<unknown> {
  return updateCombatants((combatant) => {
    const dead = combatant.actor ? isDead(creatureIdOf(combatant.actor)) : undefined;
    if (dead && !combatant.defeated) return { defeated: true, "flags.bleedout.defeated": true };
    const isRevived = dead === false && readFlag(combatant, "defeated");
    return isRevived ? { defeated: false, ...deletion("flags", "bleedout") } : null;
  });
}

/** Leaves each mark that Bleedout set as it is, for the GM to take off. */
export function releaseDefeated(): Promise<unknown> {
  return updateCombatants((it) =>
    readFlag(it, "defeated") ? deletion("flags", "bleedout") : null,
  );
}

function updateCombatants(changesFor: (combatant: Combatant) => object | null): Promise<unknown> {
  const writes = game.combats.map(async (combat) => {
    const updates = combat.combatants.contents.flatMap((combatant) => {
      const changes = changesFor(combatant);
      return changes ? { _id: combatant.id, ...changes } : [];
    });
    const options: object = { ...OURS };
    if (updates.length > 0) await combat.updateEmbeddedDocuments("Combatant", updates, options);
  });
  return Promise.all(writes);
}
