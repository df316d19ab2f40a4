/** What D35E does to every update of an actor, before Foundry's own hooks can see it. */
import { modifier, sum, worth } from "../common.js";

const HP = "system.attributes.hp";
const condition = (id) => `system.attributes.conditions.${id}`;

/** Text with a sign is a delta, but "-5" at 0 hit points or fewer is a new value. */
function readTypedHp(typed, current) {
  const number = Number.parseInt(typed, 10);
  if (number === 0) return 0;
  const sign = typeof typed === "string" && typed[0];
  return sign === "+" || (sign === "-" && current > 0) ? current + number : number || current;
}

function forcedConditions(update, { max }) {
  const [hp, nonlethal] = [update[`${HP}.value`], update[`${HP}.nonlethal`]];
  if (hp <= -10) return { dying: false, dead: true };
  if (hp < 0) return { dying: true, dead: false };
  if (hp > 0 && update[condition("dying")]) return { dying: false };
  if (nonlethal === max) return { staggered: true };
  return nonlethal > max ? { staggered: false, unconscious: true } : {};
}

/** Changes a flattened update. A dead actor loses its icon to any update that omits `dead`. */
export async function applyAutomation(actor, update) {
  const { hp, conditions } = actor.system.attributes;
  if ((update[`${HP}.value`] ?? null) !== null) {
    update[`${HP}.value`] = readTypedHp(update[`${HP}.value`], hp.value);
  }
  for (const [id, state] of Object.entries(forcedConditions(update, hp)))
    update[condition(id)] = state;

  const dead = Boolean(update[condition("dead")]);
  if (dead !== conditions.dead) {
    for (const token of actor.getActiveTokens()) {
      await token.actor.toggleStatusEffect("dead", { active: dead, overlay: true });
    }
  }
  const newly = (id) => update[condition(id)] && !actor.system.attributes.conditions[id];
  if (newly("stable")) update[condition("dying")] = false;
  if (newly("dying")) update[condition("unconscious")] = true;
  if (newly("unconscious")) update[condition("helpless")] = true;
}

/** Works out the totals, which this system stores. Only items count: effects are not read. */
export function computeTotals(system, items) {
  const active = items.filter((item) => item.system.active ?? true);
  const flagged = (flag) => active.some((item) => item.system.changeFlags?.[flag]);
  const changes = active.flatMap((item) => item.system.changes ?? []);
  const bonus = (target, penalty = false) =>
    sum(
      changes
        .filter(([, , what, type]) => what === target && (type === "penalty") === penalty)
        .map(([formula]) => worth(formula, system)),
    );
  const { abilities, attributes, skills, traits } = system;
  const { helpless, paralyzed, sickened } = attributes.conditions;
  const sickness = sickened ? -2 : 0;
  const zeroed = { str: paralyzed, dex: helpless || paralyzed };
  const lacking = { str: flagged("noStr"), con: flagged("noCon") };

  for (const [key, each] of Object.entries(abilities)) {
    each.penalty = bonus(key, true);
    each.total =
      zeroed[key] || lacking[key] ? 0 : each.value - each.damage - each.drain + bonus(key);
    each.mod = lacking[key] ? 0 : Math.max(modifier(each.total - Math.abs(each.penalty)), -5);
  }

  const classes = items.filter((item) => item.type === "class");
  const level = sum(classes.map((each) => each.system.levels));
  const max =
    attributes.hp.base +
    sum(classes.map((each) => each.system.hp)) +
    level * abilities.con.mod +
    bonus("mhp");
  const { hp } = attributes;
  if (max !== hp.max) Object.assign(hp, { max, value: Math.min(hp.value + max - hp.max, max) });
  attributes.hd.total = system.details.level.value = level;
  attributes.savingThrows.fort.total =
    abilities.con.mod + bonus("fort") + bonus("allSavingThrows") + sickness;
  const { land } = attributes.speed;
  land.total = Math.floor(land.base * (bonus("speedMult") || 1));
  Object.assign(skills.hea, {
    rank: skills.hea.points,
    mod: skills.hea.points + abilities.wis.mod + sickness,
  });
  traits.actualSize = traits.size;
}
