/** What Pathfinder 1 and D35E, its descendant, keep in the same places. */
import { numberAt, read, systemSetting } from "../foundry/api";
import { type Conflict, switchOff } from "../foundry/switched-off";
import { say } from "../words";
import { D20_POOLS } from "./pools";
import { statusOf } from "./statuses";
import type { ActorValues } from "./values";

/** Both change an ability's modifier and leave its score, so our buff never alters what we read. */
export const abilityModifierPath = (ability: string): string => `system.abilities.${ability}.mod`;

export function thirdEditionValues(actor: Actor): ActorValues {
  const heal = numberAt(actor, "system.skills.hea.mod");
  return {
    max_hp: numberAt(actor, D20_POOLS.max),
    level: numberAt(actor, "system.attributes.hd.total"),
    fort: numberAt(actor, "system.attributes.savingThrows.fort.total"),
    heal,
    con_bonus: numberAt(actor, "system.abilities.con.mod"),
    first_aid: heal,
    first_aid_ranks: numberAt(actor, "system.skills.hea.rank"),
  };
}

/** Leaves out the system's own statuses that take a creature to be unconscious, unless it is. */
export function fitForWaking(conditions: string[], presuming: string[]): string[] {
  if (conditions.includes("unconscious")) return conditions;
  return conditions.filter((condition) => !presuming.includes(statusOf(condition)));
}

/** `off` gives the name of each health variant that conflicts, and the value that switches it off. */
export function healthConflicts(off: Record<string, false | 0>): Conflict[] {
  return Object.entries(off).flatMap(([rule, value]) => {
    const paths = ["pc", "npc"].map((kind) => `variants.${kind}.${rule}`);
    if (!paths.some((path) => Number(read(systemSetting("healthConfig"), path)))) return [];
    const fix = async () => {
      for (const path of paths) await switchOff("healthConfig", value, path);
    };
    return [{ text: say(`system.conflict.${rule}`), fix }];
  });
}
