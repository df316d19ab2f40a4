/** The combat tracker's defeated mark. Only a mark that Bleedout set is ever taken off. */

import { readFlag } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { deletion, OURS } from "../foundry/api";

/** `isDead` gives undefined for a creature whose combatants should be left as they are. */
export async function markDefeated(isDead: (id: string) => boolean | undefined): Promise<void> {
  const writes = game.combats.map(async (combat) => {
    const updates = combat.combatants.contents.flatMap((combatant) => {
      const dead = combatant.actor ? isDead(creatureIdOf(combatant.actor)) : undefined;
      const _id = combatant.id;
      if (dead && !combatant.defeated) {
        return [{ _id, defeated: true, "flags.bleedout.defeated": true }];
      }
      const isRevived = dead === false && readFlag(combatant, "defeated");
      return isRevived ? [{ _id, defeated: false, ...deletion("flags", "bleedout") }] : [];
    });
    const options: object = { ...OURS };
    if (updates.length > 0) await combat.updateEmbeddedDocuments("Combatant", updates, options);
  });
  await Promise.all(writes);
}

/** Leaves each mark that Bleedout set as it is, for the GM to take off. */
export async function releaseDefeated(): Promise<void> {
  const writes = game.combats.map(async (combat) => {
    const updates = combat.combatants
      .filter((combatant) => readFlag(combatant, "defeated") !== undefined)
      .map(({ id }) => ({ _id: id, ...deletion("flags", "bleedout") }));
    const options: object = { ...OURS };
    if (updates.length > 0) await combat.updateEmbeddedDocuments("Combatant", updates, options);
  });
  await Promise.all(writes);
}
