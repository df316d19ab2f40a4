/** Time passes in a combat only by turns, so a combat that was never ended stops its creatures' time. */
import { creatureIdOf } from "../actors/identity";
import type { ServiceClient } from "../client/client";
import type { Creature } from "../client/types";

export interface LeftCombat {
  combat: Combat;
  scene: Scene;
  /** Its creatures that time would change, and that have no turns on the scene in view. */
  stalled: Creature[];
}

/** The running combats on scenes that this GM is not viewing, where they stop someone's time. */
export function leftCombats({ creatures }: ServiceClient): LeftCombat[] {
  const running = game.combats.filter(({ started }) => started);
  const isHere = (combat: Combat) => scenesOf(combat).some(({ isView }) => isView);
  const haveTurns = new Set(running.filter(isHere).flatMap(creatureIdsIn));
  return running.flatMap((combat) => {
    const [scene] = scenesOf(combat);
    const stalled = [...new Set(creatureIdsIn(combat))]
      .filter((id) => !haveTurns.has(id))
      .flatMap((id) => creatures.get(id) ?? [])
      .filter(needsTime);
    return scene && stalled.length > 0 ? [{ combat, scene, stalled }] : [];
  });
}

/** A combat need not be linked to a scene. Then it is wherever its combatants' tokens are. */
function scenesOf({ scene, turns }: Combat): Scene[] {
  return scene ? [scene] : turns.flatMap(({ sceneId }) => game.scenes.get(sceneId ?? "") ?? []);
}

function creatureIdsIn({ turns }: Combat): string[] {
  return turns.flatMap(({ actor }) => (actor ? creatureIdOf(actor) : []));
}

function needsTime({ details: { tracked, paused, status, care } }: Creature): boolean {
  return tracked && !paused && Boolean(status.at_risk || status.deadline || care);
}
