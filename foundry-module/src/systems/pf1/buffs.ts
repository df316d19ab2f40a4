/** Our buffs in Pathfinder 1. */
import { fixedId, numberAt, read, type UpdateData } from "../../foundry/api";
import { withoutInjuries } from "../../sheets/injuries";
import type { Amount } from "../../sheets/modifier";
import { D20_POOLS } from "../../sheets/pools";

const SPEEDS = ["land", "climb", "swim", "burrow", "fly"];
const AFTER_ALL_OTHERS = -1000;

/** The system would count a rise as a penalty too, so a rise goes to the score itself. */
export function buff(_actor: Actor, amounts: Amount[], speed = 1, maxHp = 0): UpdateData {
  const adding = (id: string, target: string, amount: number) => ({
    _id: fixedId(id),
    formula: String(amount),
    operator: "add",
    target,
    type: "untyped",
  });
  const scores = amounts.map(([ability, amount]) =>
    adding(ability, amount < 0 ? `${ability}Pen` : ability, amount),
  );
  const speeds = (speed === 1 ? [] : SPEEDS).map((kind) => ({
    _id: fixedId(kind),
    formula: `floor(@attributes.speed.${kind}.total * ${speed.toFixed(4)})`,
    operator: "set",
    target: `${kind}Speed`,
    type: "untyped",
    priority: AFTER_ALL_OTHERS,
  }));
  const hitPoints = maxHp ? [adding("mhp", "mhp", maxHp)] : [];
  return { subType: "temp", changes: [...scores, ...speeds, ...hitPoints] };
}

/** Spares most actors the two copies, which are slow to prepare. */
function mayGetHpFromScores(actor: Actor): boolean {
  const readsScore = (change: object) =>
    read(change, "target") === "mhp" && String(read(change, "formula")).includes("@abilities.");
  return (
    (read(actor, "system.attributes.hpAbility") || "con") !== "con" ||
    actor.items.some((item) => (read<object[]>(item, "system.changes") ?? []).some(readsScore))
  );
}

export function maxHpTakenBy(actor: Actor, injuries: Amount[][]): number {
  if (!mayGetHpFromScores(actor)) return 0;
  const uninjured = withoutInjuries(actor);
  const data = uninjured.toObject();
  const buffs = injuries.map((amounts) => ({
    _id: foundry.utils.randomID(),
    name: "Injury",
    type: "buff",
    system: { active: true, ...buff(actor, amounts) },
  }));
  const withBuffs = { ...data, items: [...data.items, ...buffs] } as Actor.CreateData;
  const injured = new Actor.implementation(withBuffs, { parent: actor.token });
  return (numberAt(uninjured, D20_POOLS.max) ?? 0) - (numberAt(injured, D20_POOLS.max) ?? 0);
}
