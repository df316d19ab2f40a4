/** The parts of dnd5e's data models that bear on injury. */
import {
  anything,
  array,
  boolean,
  number,
  object,
  schema,
  string,
} from "../../client/common/fields.js";
import { mapValues, modifier, sum } from "../common.js";

export const isV6 = () => Number.parseInt(game.system.version, 10) >= 6;

const whole = (initial, min) => number(initial, { integer: true, min });

const hitPoints = schema({
  value: whole(null, 0),
  max: whole(null, 0),
  temp: whole(0, 0),
  tempmax: whole(0),
  formula: string(),
});

const ability = schema({
  value: number(10, { integer: true, min: 0, nullable: false }),
  proficient: number(),
  bonuses: schema({ check: string(), save: string() }),
});

/** The real speeds are formulas, which come to numbers. Version 6 groups them, under a multiplier. */
const speeds = {
  walk: number(30),
  burrow: number(),
  climb: number(),
  fly: number(),
  swim: number(),
};
const movement = (data, partial) =>
  schema({
    ...(isV6() ? { speeds: schema(speeds), multiplier: number(1) } : speeds),
    bonus: number(),
  })(data, partial);

const trait = schema({ value: array(string()) });

const bonus = schema({ bonus: string() });

/** Version 6 has moved the bonuses to rolls. */
const creature = (details, traits) =>
  schema({
    ...(isV6()
      ? { rolls: schema({ ability: schema({ save: bonus }) }) }
      : { bonuses: schema({ abilities: schema({ save: string() }) }) }),
    abilities: schema(mapValues({ str: 0, dex: 0, con: 0, int: 0, wis: 0, cha: 0 }, () => ability)),
    attributes: schema({
      hp: hitPoints,
      movement,
      death: schema({
        success: whole(0, 0),
        failure: whole(0, 0),
        ...(isV6() ? { roll: bonus } : { bonuses: schema({ save: string() }) }),
      }),
      exhaustion: whole(0, 0),
    }),
    details: schema({ type: schema({ value: string("humanoid") }), ...details }),
    skills: schema({ med: schema({ value: number(), bonuses: schema({ check: string() }) }) }),
    traits: schema({
      size: string("med"),
      ci: trait,
      di: trait,
      dr: trait,
      dv: trait,
      ...traits,
    }),
  });

export const actorModels = () => ({
  character: creature(),
  npc: creature({ cr: number(1) }, { important: boolean() }),
  vehicle: schema({ attributes: schema({ hp: hitPoints }) }),
  group: schema({ members: anything([]) }),
  encounter: schema({ members: anything([]) }),
});

const usable = { identifier: string(), activities: object() };

export const itemModels = {
  class: schema({ levels: whole(1, 0), hd: schema({ denomination: string("d8") }) }),
  consumable: schema({ type: object(), rarity: string(), uses: object(), ...usable }),
  feat: schema(usable),
  spell: schema({ level: whole(1, 0), school: string(), ...usable }),
  weapon: schema(usable),
};

/** The first level gives the die's highest face, and each later one its average. */
function classHitPoints(classes, conModifier) {
  const dice = classes.flatMap(({ system }) =>
    Array(system.levels).fill(system.hd.denomination.slice(1)),
  );
  const gains = dice.map((faces, level) => (level === 0 ? Number(faces) : faces / 2 + 1));
  return sum(gains.map((gain) => Math.max(gain + conModifier, 1)));
}

/** A bonus with a die in it comes to 0. */
export function simplifyBonus(formula, data = {}) {
  const roll = new Roll(formula || "0", data);
  return roll.dice.length > 0 ? 0 : roll._sum().total;
}

export const globalSaveBonus = (system) =>
  isV6() ? system.rolls.ability.save.bonus : system.bonuses.abilities.save;

export function prepareCreature({ system, type, itemTypes, statuses }) {
  const { abilities, attributes, details, skills, traits } = system;
  for (const key of ["ci", "di", "dr", "dv"]) traits[key].value = new Set(traits[key].value);
  // The effect of a condition that it is immune to stays, but the status does not.
  for (const id of traits.ci.value) statuses.delete(id);
  details.level = sum(itemTypes.class.map((each) => each.system.levels));
  const [, dice = 0] = (type === "npc" && attributes.hp.formula.match(/(\d*)d\d/i)) || [];
  attributes.hd = { max: Number(dice) + details.level };
  attributes.prof = Math.floor((Math.max(details.level, details.cr ?? 0, 1) + 7) / 4);
  for (const each of Object.values(abilities)) {
    each.mod = modifier(each.value);
    each.save = { value: each.mod + each.proficient * attributes.prof + Number(each.bonuses.save) };
    each.save.value += simplifyBonus(globalSaveBonus(system), system);
  }
  const { movement } = attributes;
  const held = isV6() ? movement.speeds : movement;
  for (const kind of Object.keys(speeds)) {
    held[kind] &&= (held[kind] + movement.bonus) * (movement.multiplier ?? 1);
  }
  const { med } = skills;
  med.total =
    abilities.wis.mod + Math.floor(med.value * attributes.prof) + Number(med.bonuses.check);
  if (type === "character")
    attributes.hp.max ??= classHitPoints(itemTypes.class, abilities.con.mod);
}

/** A lowered maximum lowers the shown value with no write at all. */
export function prepareHitPoints(hp) {
  hp.max ??= 0;
  hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
  hp.value = Math.min(hp.value, hp.effectiveMax);
  hp.damage = hp.effectiveMax - hp.value;
}
