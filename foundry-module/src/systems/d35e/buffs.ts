/** Our buffs in D35E, and its sheet as it would be without the injuries among them. */
import { listen, numberAt, read, replacesWhole, type UpdateData } from "../../foundry/api";
import { injuryIn, isInjury } from "../../sheets/injuries";
import type { Amount } from "../../sheets/modifier";
import { conditionOf, isRulesetCondition } from "../../sheets/statuses";
import { type ActorValues, INJURED_ABILITIES } from "../../sheets/values";
import { switches } from "./switches";

/** A formula, a group of targets, the target, and the kind of bonus. */
type Change = [string, string, string, string];

/** The amounts of injuries that the saved totals include, as text. Items can be ahead of them. */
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
export function buff(actor: Actor, amounts: Amount[], speed: number): UpdateData {
  const scores = amounts.map(([ability, amount]) => [
    String(amount),
    "ability",
    ability,
    amount < 0 ? "penalty" : "untyped",
  ]);
  return {
    buffType: "temp",
    changes: [...scores, ...(speed === 1 ? [] : [speedChange(actor, speed)])],
  };
}

function amountsNow(actor: Actor): string {
  const active = actor.items.filter((item) => read(item, "system.active") === true);
  const injuries = active.flatMap((item) => injuryIn(item) ?? []);
  const amounts = injuries.flatMap(({ effects }) =>
    INJURED_ABILITIES.flatMap((it) => (effects[it] ? `${it}:${effects[it]}` : [])),
  );
  return amounts.join();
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

function uninjuredAbility(actor: Actor, ability: string) {
  const amounts = String(read(actor, COUNTED) ?? "")
    .split(",")
    .filter((counted) => counted.startsWith(ability))
    .map((counted) => Number(counted.split(":")[1]) || 0);
  const value = (name: string) => numberAt(actor, `system.abilities.${ability}.${name}`) ?? 0;
  const rise = amounts.reduce((sum, amount) => sum + Math.max(amount, 0), 0);
  if (amounts.length === 0 || value("total") === 0)
    return { rise: 0, total: value("total"), mod: value("mod") };
  const fall = amounts.reduce((sum, amount) => sum - Math.min(amount, 0), 0);
  const total = value("total") - rise;
  const penalty = Math.abs(value("penalty")) - fall + value("userPenalty");
  return { rise, total, mod: Math.max(-5, Math.floor((total - penalty - 10) / 2)) };
}

/** The system leaves a faulty formula out of its totals, and so do we. */
function worth(formula: string, data: object): number {
  try {
    return new Roll(formula, { ...data }).evaluateSync().total;
  } catch {
    return 0;
  }
}

/** The system saves its totals and works them out only in an update, so a copy would not do. */
export function uninjuredValues(actor: Actor, values: ActorValues): ActorValues {
  const distractions = switches
    .ours(actor)
    .filter((status) => DISTRACTING.includes(status) && !isRulesetCondition(conditionOf(status)));
  if (!read(actor, COUNTED) && distractions.length === 0) return values;
  const abilities = Object.fromEntries(
    INJURED_ABILITIES.map((it) => [it, uninjuredAbility(actor, it)]),
  );
  const injured = actor.getRollData();
  const whole = foundry.utils.mergeObject(injured, { abilities }, { inplace: false });
  // A paladin, for one, has a change that adds Charisma to every save.
  const lost = (targets: string[], ...formulas: string[]) =>
    [...formulas, ...othersChanges(actor, targets).map(([formula]) => formula)]
      .filter((formula) => String(formula).includes("@abilities."))
      .reduce(
        (sum, formula) => sum + worth(formula, whole) - worth(formula, injured),
        2 * distractions.length,
      );
  const skill = lost(
    ["skill.hea", "skills"],
    `@abilities.${read(actor, "system.skills.hea.ability") || "wis"}.mod`,
  );
  const corrections = {
    ...Object.fromEntries(Object.entries(abilities).map(([ability, { rise }]) => [ability, -rise])),
    fort: lost(["fort", "allSavingThrows"]),
    heal: skill,
    first_aid: skill,
  };
  const corrected = { ...values };
  for (const [name, correction] of Object.entries(corrections)) {
    const value = values[name];
    if (typeof value === "number") corrected[name] = value + Math.round(correction);
  }
  return corrected;
}
