/** Our buffs in D35E, and its sheet as it would be without the injuries among them. */

import { listen, numberAt, read, replacesWhole, type UpdateData } from "../../foundry/api";
import { isInjury } from "../../sheets/injuries";
import type { Amount } from "../../sheets/modifier";
import { conditionOf, isRulesetCondition } from "../../sheets/statuses";
import { ABILITIES, type ActorValues } from "../../sheets/values";
import { INJURED_ABILITIES } from "../../widgets/injuries";
import { switches } from "./switches";

/** A formula, a group of targets, the target, and the kind of bonus. */
type Change = [string, string, string, string];

/** What injuries add to the saved totals, as in `str:-2,mhp:3`. Items can be ahead of them. */
const COUNTED = "flags.bleedout.counted";
/** Each of these conditions takes 2 off every save and skill. */
const DISTRACTING = ["fear", "shaken", "sickened"];
/** The system takes a multiplier of 0 for none. */
const STANDSTILL = 0.001;

function othersChanges(actor: Actor, targets: string[]): Change[] {
  const isActive = (item: Item) =>
    (read(item, "system.active") ?? read(item, "system.equipped")) !== false;
  return actor.items
    .filter((item) => !isInjury(item) && isActive(item))
    .flatMap((item) => read<Change[]>(item, "system.changes") ?? [])
    .filter(([, , target]) => targets.includes(target));
}

/** The system adds up the multipliers of speed, so ours is what brings their sum to the product. */
function speedChange(actor: Actor, factor: number): Change {
  const others = othersChanges(actor, ["speedMult"]).reduce(
    (sum, [formula]) => sum + (Number(formula) || 0),
    0,
  );
  const wanted = Math.max((others || 1) * factor, STANDSTILL);
  return [String(wanted - others), "speed", "speedMult", "untyped"];
}

/** The system would count a rise as a penalty too, so a rise goes to the score itself. */
export function buff(actor: Actor, amounts: Amount[], speed = 1, maxHp = 0): UpdateData {
  const scores = amounts.map(([ability, amount]) => [
    String(amount),
    "ability",
    ability,
    amount < 0 ? "penalty" : "untyped",
  ]);
  const speeds = speed === 1 ? [] : [speedChange(actor, speed)];
  const hitPoints = maxHp ? [[String(maxHp), "misc", "mhp", "untyped"]] : [];
  return { buffType: "temp", changes: [...scores, ...speeds, ...hitPoints] };
}

function amountsNow(actor: Actor): string {
  const targets: string[] = [...INJURED_ABILITIES, "mhp"];
  return actor.items
    .filter((item) => isInjury(item) && read(item, "system.active") === true)
    .flatMap((item) => read<Change[]>(item, "system.changes") ?? [])
    .flatMap(([amount, , target]) => (targets.includes(target) ? `${target}:${amount}` : []))
    .join();
}

function amountsCounted(actor: Actor): Amount[] {
  return [...String(read(actor, COUNTED) ?? "").matchAll(/(\w+):(-?\d+)/g)].map(
    ([, target = "", amount]) => [target, Number(amount)],
  );
}

/** Notes which injuries the totals include, in the very update that saves those totals. */
export function watchTotals(): void {
  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    if (read(options, "updateChanges") === false || replacesWhole(options)) return;
    const amounts = amountsNow(actor);
    if (amounts !== (read(actor, COUNTED) ?? ""))
      foundry.utils.setProperty(changes, COUNTED, amounts);
  });
}

/** The sums of the amounts above 0 and of those below it. */
function riseAndFall(amounts: Amount[], target: string): [number, number] {
  const total = (part: (...numbers: number[]) => number) =>
    amounts.reduce((sum, [it, amount]) => sum + (it === target ? part(amount, 0) : 0), 0);
  return [total(Math.max), -total(Math.min)];
}

/** The system leaves a faulty formula out of its totals, and so do we. */
function worth(formula: string, data: object): number {
  try {
    return new Roll(formula, { ...data }).evaluateSync().total;
  } catch {
    return 0;
  }
}

/**
 * How the saved totals would differ if the actor's injuries had these amounts instead. The system
 * works its totals out only in an update, so a copy of the actor would not tell.
 */
function differencesWith(actor: Actor, amounts: Amount[]): Record<string, number> {
  const counted = amountsCounted(actor);
  const saved = { ...actor.getRollData(), abilities: read<object>(actor, "system.abilities") };
  const supposed = { ...saved, abilities: foundry.utils.duplicate(saved.abilities ?? {}) };
  const differences: Record<string, number> = {};
  // A paladin, for one, has a change that adds Charisma to every save.
  const byFormulas = (changes: Change[], ...formulas: string[]) =>
    [...formulas, ...changes.map(([formula]) => formula)]
      .filter((formula) => String(formula).includes("@abilities."))
      .reduce((sum, formula) => sum + worth(formula, supposed) - worth(formula, saved), 0);
  const shift = (ability: string, rise: number, fall: number) => {
    const path = (name: string) => `abilities.${ability}.${name}`;
    const value = (name: string) => numberAt(supposed, path(name)) ?? 0;
    if (value("total") === 0 || !(rise || fall)) return;
    const penalty = Math.abs(value("penalty")) + fall;
    const modifierOf = (score: number) =>
      Math.max(-5, Math.floor((score - penalty - value("userPenalty") - 10) / 2));
    const [total, origTotal] = [value("total") + rise, value("origTotal") + rise];
    const mods = { mod: modifierOf(total), origMod: modifierOf(origTotal) };
    for (const [name, number] of Object.entries({ total, origTotal, penalty: -penalty, ...mods })) {
      foundry.utils.setProperty(supposed, path(name), number);
    }
    differences[ability] = (differences[ability] ?? 0) + rise;
  };
  for (const ability of INJURED_ABILITIES) {
    const [rise, fall] = riseAndFall(amounts, ability);
    const [oldRise, oldFall] = riseAndFall(counted, ability);
    shift(ability, rise - oldRise, fall - oldFall);
  }
  for (const ability of ABILITIES) {
    const changes = othersChanges(actor, [ability]);
    const ofKind = (isPenalty: boolean) =>
      byFormulas(changes.filter(([, , , kind]) => (kind === "penalty") === isPenalty));
    shift(ability, ofKind(false), -ofKind(true));
  }
  const skillAbility = read<string>(actor, "system.skills.hea.ability") || "wis";
  const [con, hitDice] = [
    byFormulas([], "@abilities.con.mod"),
    numberAt(actor, "system.attributes.hd.total") ?? 0,
  ];
  const [givenBack, takenBack] = riseAndFall(counted, "mhp");
  return {
    ...differences,
    con_bonus: con,
    fort: con + byFormulas(othersChanges(actor, ["fort", "allSavingThrows"])),
    heal: byFormulas(
      othersChanges(actor, ["skill.hea", "skills", `${skillAbility}Skills`]),
      `@abilities.${skillAbility}.mod`,
    ),
    max_hp: con * hitDice + byFormulas(othersChanges(actor, ["mhp"])) - givenBack + takenBack,
  };
}

export function maxHpTakenBy(actor: Actor, injuries: Amount[][]): number {
  const maxHpWith = (amounts: Amount[]) => differencesWith(actor, amounts).max_hp ?? 0;
  return Math.round(maxHpWith([]) - maxHpWith(injuries.flat()));
}

export function uninjuredValues(actor: Actor, values: ActorValues): ActorValues {
  const distractions = switches
    .ours(actor)
    .filter((status) => DISTRACTING.includes(status) && !isRulesetCondition(conditionOf(status)));
  if (!read(actor, COUNTED) && distractions.length === 0) return values;
  const { fort = 0, heal = 0, ...others } = differencesWith(actor, []);
  const distraction = 2 * distractions.length;
  const skill = heal + distraction;
  const corrections = { ...others, fort: fort + distraction, heal: skill, first_aid: skill };
  const corrected = { ...values };
  for (const [name, correction] of Object.entries(corrections)) {
    const value = values[name];
    if (typeof value === "number") corrected[name] = value + Math.round(correction);
  }
  return corrected;
}
