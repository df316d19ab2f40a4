/** Pathfinder 1, versions 10 and 11. */

import { callMethod, numberAt, read } from "../../foundry/api";
import { abilityDamage } from "../../sheets/ability-damage";
import { D20_POOLS } from "../../sheets/pools";
import {
  abilityModifierPath,
  fitForWaking,
  healthConflicts,
  thirdEditionValues,
} from "../../sheets/third-edition";
import { abilityScores, sizeAt, sizeNamed } from "../../sheets/values";
import type { GameSystem } from "../game-system";
import { watchActions } from "./actions";
import { buff, maxHpTakenBy } from "./buffs";
import { OFFSET, watchDamage } from "./damage";
import { items } from "./items";
import { watchRest } from "./rests";
import { sheetRoll } from "./rolls";

function score(actor: Actor, ability: string): number | null | undefined {
  const data = read(actor, `system.abilities.${ability}`);
  if (read(data, "value") === null) return null;
  // Paralysis sets the total to 0 for a while, which the rules must not take for a lasting loss.
  return numberAt(data, "total") || (numberAt(data, "base") ?? numberAt(data, "value"));
}

/** Version 10 has a key; version 11, a base key and the present size as a number. */
function size(actor: Actor): string | undefined {
  const index = numberAt(actor, "system.traits.size.value");
  return index === undefined ? sizeNamed(read(actor, "system.traits.size")) : sizeAt(index);
}

export const pf1: GameSystem = {
  isCreature: (actor) => ["character", "npc"].includes(actor.type),
  readValues: (actor) => ({
    ...thirdEditionValues(actor),
    ...abilityScores((ability) => score(actor, ability)),
    size: size(actor),
  }),

  poolPaths: () => D20_POOLS,
  poolsAfter(_actor, changes, plain) {
    const offset = numberAt(changes, OFFSET);
    return offset === undefined ? plain : { ...plain, hp: plain.max + offset };
  },
  // Foundry v14 drops a derived value from an update before the system can convert it.
  hpChanges: ({ max }, hp) => ({ [OFFSET]: hp - max }),
  hpFollowsMax: true,
  lowestHp: () => Number.NEGATIVE_INFINITY,
  counts: abilityDamage,
  // Whoever rests types the hours.
  restHours: () => Number.POSITIVE_INFINITY,
  items,

  watch(capture) {
    watchDamage(capture);
    watchRest(capture);
    watchActions(capture);
  },

  modifiedPath: abilityModifierPath,
  buff,
  sheetRoll,
  maxHpTakenBy,
  // Its Stable sets Dexterity to 0, though a stable creature may be up and walking.
  misleadingStatuses: ["stable"],
  // Its Dying does so too. Its rules make the disabled staggered, but its Disabled has no effect.
  conditionsToShow(conditions) {
    if (!conditions.includes("disabled")) return conditions;
    return [...new Set([...fitForWaking(conditions, ["stable", "dying"]), "staggered"])];
  },
  isImmune: (actor, status) => callMethod<Set<string>>(actor, "getConditionImmunities").has(status),
  // Otherwise adding Dead makes the system delete the Dying that we are deleting already.
  writeOptions: () => ({ pf1: { updateConditionTracks: false } }),
  conflicts: () => healthConflicts({ useWoundsAndVigor: false, useWoundThresholds: 0 }),

  sampleActor: () => ({ type: "npc", system: { attributes: { hp: { base: 20 } } } }),
  dealDamage: (actor, amount) => callMethod(actor, "applyDamage", amount),
};
