/** What pf1 stores, and what it derives on every preparation. */
import { template } from "../../client/common/fields.js";
import { mapValues, modifier, SIZES, sum, worth } from "../common.js";
import { CONDITION_CHANGES, ZERO_SCORE } from "./conditions.js";

export const isV11 = () => Number.parseInt(game.system.version, 10) >= 11;

/** On Foundry v14 the system has a data model, which knows `hp.offset` and not `hp.value`. */
const hasDataModel = () => game.release.generation >= 14;

/** The part of an update by which the system itself sets hit points. */
export const storedHp = ({ max }, value) => (hasDataModel() ? { offset: value - max } : { value });

const pruned = (field) => (data, partial) => {
  const cleaned = field(data, partial);
  if (hasDataModel()) delete cleaned.attributes?.hp?.value;
  return cleaned;
};

const ability = () => ({ value: 10, damage: 0, drain: 0, userPenalty: 0 });

export function actorModels() {
  const creature = template({
    abilities: mapValues({ str: 0, dex: 0, con: 0, int: 0, wis: 0, cha: 0 }, ability),
    attributes: {
      hp: { base: 0, offset: 0, temp: 0, nonlethal: 0 },
      hpAbility: "con",
      vigor: { offset: 0 },
      speed: { land: { base: 30 }, fly: { base: 0 } },
    },
    skills: { hea: { rank: 0 } },
    traits: isV11()
      ? { size: "med", ci: [], di: [], dv: [], eres: { value: [] }, creatureTypes: [] }
      : { size: "med", ...mapValues({ ci: 0, di: 0, dv: 0, eres: 0 }, () => ({ value: [] })) },
  });
  const thing = template({ attributes: { hp: { base: 0, offset: 0 } } });
  return {
    character: pruned(creature),
    npc: pruned(creature),
    vehicle: thing,
    haunt: thing,
    trap: thing,
  };
}

export const itemModels = {
  attack: template({ actions: [] }),
  buff: template({ active: false, subType: "temp", hideFromToken: false, changes: [] }),
  class: template({ level: 1, hp: 0, changes: [] }),
  consumable: template({ subType: "potion", cl: 1, actions: [] }),
  race: template({ creatureType: "humanoid", changes: [] }),
  spell: template({ level: 1, slOffset: 0, actions: [] }),
  weapon: template({ actions: [] }),
};

function prepareTraits({ traits }, race) {
  if (!isV11()) {
    if (race) traits.type = race.system.creatureType;
    return;
  }
  const types = race ? [race.system.creatureType] : traits.creatureTypes;
  traits.size = { base: traits.size, value: SIZES.indexOf(traits.size) };
  traits.creatureTypes = { standard: new Set(types), total: new Set(types) };
  for (const key of ["ci", "di", "dv"]) {
    traits[key] = { standard: new Set(traits[key]), total: new Set(traits[key]) };
  }
}

export function prepareCreature({ system, items, itemTypes, statuses }) {
  const changes = items
    .filter((item) => item.isActive)
    .flatMap((item) => item.system.changes ?? [])
    .concat([...statuses].flatMap((id) => CONDITION_CHANGES[id] ?? []));
  const bonus = (target) =>
    sum(
      changes.filter((each) => each.target === target).map(({ formula }) => worth(formula, system)),
    );
  const { abilities, attributes, skills } = system;

  for (const [key, each] of Object.entries(abilities)) {
    const zeroed = ZERO_SCORE[key]?.some((id) => statuses.has(id));
    each.penalty = bonus(`${key}Pen`) - Math.abs(each.userPenalty);
    if (each.value === null) Object.assign(each, { total: null, mod: 0 });
    else {
      each.total = zeroed ? 0 : each.value - each.drain + bonus(key);
      const lost = Math.floor(Math.abs(each.penalty) / 2) + Math.floor(each.damage / 2);
      each.mod = Math.max(modifier(each.total) - lost, -5);
    }
  }

  const level = sum(itemTypes.class.map((each) => each.system.level));
  const rolled = sum(itemTypes.class.map((each) => each.system.hp));
  const { hp } = attributes;
  hp.max = hp.base + rolled + level * abilities[attributes.hpAbility].mod + bonus("mhp");
  hp.value = hp.max + hp.offset;
  attributes.vigor.value = 2 * rolled + attributes.vigor.offset;
  attributes.hd = { total: level };
  attributes.savingThrows = {
    fort: { total: abilities.con.mod + bonus("fort") + bonus("allSavingThrows") },
  };
  system.details = { level: { value: level } };
  skills.hea.mod = skills.hea.rank + abilities.wis.mod + bonus("skill.hea") + bonus("skills");
  for (const [kind, speed] of Object.entries(attributes.speed)) {
    speed.total = speed.base;
    const own = changes.filter(({ target }) => target === `${kind}Speed`);
    for (const { formula, operator } of own.sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))) {
      speed.total = worth(formula, system) + (operator === "set" ? 0 : speed.total);
    }
  }
  prepareTraits(system, itemTypes.race[0]);
}
