/** What D35E says of a blow: its amount, its type, and whether it was critical. */
import { wrap } from "../../foundry/api";
import { largestType } from "../../sheets/damage-parts";
import type { Capture } from "../game-system";

interface Part {
  damageTypeUid?: string | null;
  roll: { total: number };
}

interface FinalDamage {
  damage: number;
  baseAfterDR: number;
  energyDamage: { uid: string; after: number }[];
}

/** Places among the arguments of `ActorDamageHelper.applyDamage`. */
const CONFIRMATION = 2;
const CONFIRMED_BY_20 = 4;
const PARTS = 7;

/** Of a weapon that has several, such as `damage-piercing-or-slashing`, the first counts. */
const WEAPON_TYPE = /^damage-(bludg|piercing|slashing)/;

/** After a threat, the system works out these parts only if the hit proves critical. */
const criticalParts = new WeakSet<object>();

export function noteThreat(args: unknown[]): void {
  const parts = args[PARTS];
  const isThreat = args[CONFIRMATION] || args[CONFIRMED_BY_20];
  if (isThreat && Array.isArray(parts)) criticalParts.add(parts);
}

/** The system pools all but energy damage, so precision damage counts as the weapon's. */
function typeOf(parts: Part[], dealt: FinalDamage): string | undefined {
  const weapon = parts.flatMap(({ damageTypeUid, roll }) => {
    const type = damageTypeUid?.match(WEAPON_TYPE)?.[1]?.replace("bludg", "bludgeoning");
    return type ? { type, amount: roll.total } : [];
  });
  const energy = dealt.energyDamage.map(({ uid, after }) => ({
    type: uid.startsWith("damage-") ? undefined : uid.replace(/^energy-/, ""),
    amount: after,
  }));
  return largestType([{ type: largestType(weapon), amount: dealt.baseAfterDR }, ...energy]);
}

/** The system works out a miss too, but then no update follows to take the cause. */
export function watchBlows(helper: object, capture: Capture): void {
  wrap<unknown, [Actor, Part[]]>(helper, "calculateDamageToActor", (_helper, original, ...args) => {
    const [actor, parts] = args;
    const dealt = original(...args) as unknown as FinalDamage;
    const blow = {
      loss: Math.floor(dealt.damage),
      type: typeOf(parts, dealt),
      critical: criticalParts.has(parts),
    };
    Object.assign(capture.expected(actor) ?? {}, blow);
    return dealt;
  });
}
