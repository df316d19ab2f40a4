/** What Pathfinder 1 says of a blow besides its amount. */
import { numberAt, read } from "../../foundry/api";
import { type DamagePart, largestType, totalsByType } from "../../sheets/damage-parts";
import type { Cause } from "../../sheets/happenings";

/** Version 10 has `{ values }`; version 11, a set. */
type Types = { values: string[] } | Iterable<string>;

interface Instance {
  value: number;
  types: Types;
}

export interface BlowOptions {
  instances?: Instance[];
  isCritical?: boolean;
  critMult?: number;
  /** Version 11: the share that is dealt, and all that the target's defences then take off. */
  ratio?: number;
  reduction?: number;
  element?: Element;
  message?: object | null;
}

const PHYSICAL: unknown[] = ["bludgeoning", "piercing", "slashing"];
/** These say how damage is dealt, and leave it the weapon's type. */
const MANNERS = ["precision", "nonlethal", "areaOfEffect"];

function partsOf(instances: Instance[]): DamagePart[] {
  const typed = instances.map(({ value, types = [] }) => {
    const ids = Symbol.iterator in types ? [...types] : types.values;
    return { ids, type: ids.find((id) => !MANNERS.includes(id)), amount: value };
  });
  const weapon = typed[0]?.type;
  return typed.map(({ ids, type = ids.length > 0 ? weapon : undefined, amount }) => ({
    type: type === "untyped" ? undefined : type,
    amount,
  }));
}

/** For a critical hit, version 10 lists only the extra dice. The rest are on the chat card. */
export function withNormalDice(options: BlowOptions): BlowOptions {
  const index = options.element?.closest<HTMLElement>("[data-index]")?.dataset.index;
  const path = `systemRolls.attacks.${index}.damage`;
  const rolls = read<{ total: number; damageType: Types }[]>(options.message, path);
  if (!options.isCritical || !rolls) return options;
  const normal = rolls.map(({ total, damageType }) => ({ value: total, types: damageType }));
  return { ...options, instances: [...normal, ...(options.instances ?? [])] };
}

function hasTrait(actor: Actor, trait: "di" | "dv", type: string): boolean {
  const { standard, value } = read<Record<string, string[]>>(actor, `system.traits.${trait}`) ?? {};
  return [...(standard ?? value ?? [])].includes(type);
}

function afterResistances(actor: Actor, { type = "", amount }: DamagePart): number {
  if (hasTrait(actor, "di", type)) return 0;
  const resistances = (read<{ types: string[] }[]>(actor, "system.traits.eres.value") ?? [])
    .filter(({ types }) => types.includes(type))
    .map((resistance) => numberAt(resistance, "amount") ?? 0);
  return Math.max(0, amount - Math.max(0, ...resistances));
}

/**
 * The system gives the parts as they were rolled, so the target's defences are applied here. What
 * they leave unexplained of the reduction is damage reduction, which comes off the weapon's part.
 */
export function blowOn(actor: Actor, options: BlowOptions): Pick<Cause, "type" | "critical"> {
  const { instances = [], ratio = 1, reduction = 0 } = options;
  let unexplained = reduction;
  const parts = totalsByType(partsOf(instances)).map(({ type, amount }) => {
    const left = afterResistances(actor, { type, amount: amount * ratio });
    unexplained -= amount * ratio - left;
    return { type, amount: hasTrait(actor, "dv", type ?? "") ? left * 1.5 : left };
  });
  const weapon = parts.find(({ type }) => PHYSICAL.includes(type));
  if (weapon) weapon.amount -= Math.max(0, unexplained);
  return {
    type: largestType(parts),
    critical: options.isCritical === true || (options.critMult ?? 0) > 1,
  };
}
