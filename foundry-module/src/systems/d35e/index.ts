/** D&D 3.5 SRD. */

import { actorPrototype, numberAt, read } from "../../foundry/api";
import { abilityDamage } from "../../sheets/ability-damage";
import { D20_POOLS } from "../../sheets/pools";
import {
  abilityModifierPath,
  fitForWaking,
  healthConflicts,
  thirdEditionValues,
} from "../../sheets/third-edition";
import { abilityScores, sizeNamed } from "../../sheets/values";
import type { GameSystem } from "../game-system";
import { watchActions } from "./actions";
import { buff, maxHpTakenBy, uninjuredValues, watchTotals } from "./buffs";
import { dealDamage, watchDamageButtons } from "./damage";
import { items } from "./items";
import { watchRest } from "./rests";
import { sheetRoll } from "./rolls";
import { switches } from "./switches";
import { watchUpdates } from "./updates";

function score(actor: Actor, ability: string): number | null | undefined {
  const data = read(actor, `system.abilities.${ability}`);
  const flag = `system.changeFlags.no${ability.charAt(0).toUpperCase()}${ability.slice(1)}`;
  const value = numberAt(data, "value");
  const total = numberAt(data, "total");
  if (total !== 0 || value === undefined) return total;
  if (value === 0 || actor.items.some((item) => read(item, flag) === true)) return null;
  // Paralysis sets the total to 0 for a while, which the rules must not take for a lasting loss.
  return Math.max(0, value - (numberAt(data, "damage") ?? 0) - (numberAt(data, "drain") ?? 0));
}

export const d35e: GameSystem = {
  isCreature: (actor) => ["character", "npc"].includes(actor.type),
  readValues: (actor) =>
    uninjuredValues(actor, {
      ...thirdEditionValues(actor),
      ...abilityScores((ability) => score(actor, ability)),
      size: sizeNamed(read(actor, "system.traits.actualSize") ?? read(actor, "system.traits.size")),
    }),

  poolPaths: () => D20_POOLS,
  hpFollowsMax: true,
  lowestHp: () => 0,
  lowestHpIfAsked: -100,
  counts: { ...abilityDamage, lowersScores: true },
  items,

  watch(capture) {
    watchUpdates(capture);
    watchTotals();
    capture.watchBar(actorPrototype());
    void watchDamageButtons(capture);
    watchRest(capture);
    watchActions(capture);
  },

  modifiedPath: abilityModifierPath,
  buff,
  sheetRoll,
  maxHpTakenBy,
  // Its Dying knocks the actor out, though a dying creature may be awake.
  misleadingStatuses: ["dying"],
  conditionsToShow: (conditions) => fitForWaking(conditions, ["dying"]),
  switches,
  savesTotals: true,
  writeOptions: (write) =>
    ({ actor: {}, flags: { updateChanges: false }, embedded: { stopUpdates: true } })[write],
  conflicts: () => healthConflicts({ useWoundsAndVigor: false }),

  sampleActor: () => ({
    type: "npc",
    system: { attributes: { hp: { base: 20, max: 20, value: 20 } } },
  }),
  dealDamage,
};
