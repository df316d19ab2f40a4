/** The actors that Bleedout would track, if it could read their hit points. */

import { actorsOf, documentHooks } from "../foundry/api";
import { isTracked, readPools } from "./sheet";

/** A blank actor that is still in the sidebar, and is nobody's character, is not listed. */
export function unreadableActors(): Actor[] {
  const characters = game.actors.filter((actor) => actor.hasPlayerOwner);
  const onScene = actorsOf(canvas?.scene?.tokens);
  const inCombat = actorsOf(game.combats.contents.flatMap(({ combatants }) => combatants.contents));
  return [...new Set([...characters, ...onScene, ...inCombat])].filter(
    (actor) => readPools(actor) === null && isTracked(actor),
  );
}

/** The hooks after which that list may have changed. */
export const UNREADABLE_HOOKS = [
  "canvasReady",
  ...documentHooks("Actor", "Token", "Combatant", "Item"),
];
