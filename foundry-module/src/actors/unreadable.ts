/** The actors that Bleedout would look after, if it could read their hit points. */

import { actorsOf } from "../foundry/api";
import type { SystemAdapter } from "../systems/adapter";
import type { Table } from "../table/table";

/** A blank actor that is still in the sidebar, and is nobody's character, is not listed. */
export function findUnreadable(table: Table, adapter: SystemAdapter): Actor[] {
  const characters = game.actors.filter((actor) => actor.hasPlayerOwner);
  const onScene = actorsOf(canvas?.scene?.tokens);
  const inCombat = actorsOf(game.combats.contents.flatMap(({ combatants }) => combatants.contents));
  return [...new Set([...characters, ...onScene, ...inCombat])].filter(
    (actor) => adapter.readPools(actor) === null && table.minds(actor),
  );
}

/** The hooks after which that list may have changed. */
export const UNREADABLE_HOOKS = [
  "canvasReady",
  ...["Actor", "Token", "Combatant", "Item"].flatMap((type) =>
    ["create", "update", "delete"].map((action) => `${action}${type}`),
  ),
];
