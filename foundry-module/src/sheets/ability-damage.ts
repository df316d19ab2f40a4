/** Ability damage, as Pathfinder 1 and D35E keep it beside each score. */
import { wholeNumber } from "../foundry/api";
import { isMirrored } from "./counts";
import { ABILITIES } from "./values";

export const damageName = (ability: string): string => `${ability}_damage`;

const PATHS = new Map(ABILITIES.map((it) => [damageName(it), `system.abilities.${it}.damage`]));

export const abilityDamage = {
  pathOf: (name: string) => PATHS.get(name),
  // The field is blank for none, and both systems' rests take a minus sign to mean the same.
  countIn: (stored: unknown) => Math.abs(wholeNumber(stored) ?? 0),
};

/** Where the sheet holds the damage that the ruleset heals, and the system's rest must not. */
export function mirroredDamagePaths(): string[] {
  return [...PATHS].flatMap(([name, path]) => (isMirrored(name) ? path : []));
}
