/** The health variants that Pathfinder 1 and D35E keep in one setting. */

import { read, systemSetting } from "../foundry/api";
import { switchOff } from "../foundry/switched-off";
import type { Conflict } from "../systems/game-system";
import { say } from "../words";

/** `off` gives each rival rule's name in the setting, and the value that switches it off. */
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
