/** What Pathfinder 1 and D35E have in common in their spells, potions, scrolls and wands. */
import { numberAt } from "../foundry/api";
import { highestRoll, type ItemLimits } from "./items";

export const SPELL_HOLDERS: unknown[] = ["potion", "scroll", "wand"];
const ONE_TARGET: unknown[] = ["touch", "personal"];
/** No cure spell grows beyond this caster level. */
const HIGHEST_CASTER_LEVEL = 40;

/** For a holder that does not say its spell's level. A cure spell rolls a d8 for each level. */
export function likelyLevel(formulas: string[], casterLevel = 1): number {
  const dice = formulas.join().match(/\b(\d)d8\b/)?.[1];
  return dice ? Number(dice) : Math.ceil(casterLevel / 2);
}

/** A card does not say the caster level, so the limit is what the spell can give at any. */
export function limitsFor(item: Item, formulas: string[], range: unknown): ItemLimits {
  const sl = numberAt(item, "system.level") ?? 0;
  const own = { item: item.system, cl: HIGHEST_CASTER_LEVEL, sl, critMult: 1 };
  return {
    healing: highestRoll(formulas, { ...item.actor?.getRollData(), ...own }),
    targets: ONE_TARGET.includes(range) ? 1 : Number.POSITIVE_INFINITY,
    upcast: 0,
  };
}
