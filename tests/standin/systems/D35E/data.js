import { template } from "../../client/common/fields.js";
import { status } from "../../client/game/config.js";
import { mapValues } from "../common.js";

export const CONDITIONS = [
  ["dead", "Dead", "skull"],
  ["deaf", "Deaf", "deaf"],
  ["disabled", "Disabled", "downgrade"],
  ["dying", "Dying", "degen"],
  ["helpless", "Helpless", "net"],
  ["paralyzed", "Paralyzed", "paralysis"],
  ["prone", "Prone", "falling"],
  ["sickened", "Sickened", "poison"],
  ["stable", "Stable", "heal"],
  ["staggered", "Staggered", "hazard"],
  ["stunned", "Stunned", "daze"],
  ["unconscious", "Unconscious", "unconscious"],
].map(status);

const ability = () => ({ value: 10, total: 10, mod: 0, damage: 0, drain: 0, penalty: 0 });

const creature = template({
  abilities: mapValues({ str: 0, dex: 0, con: 0, int: 0, wis: 0, cha: 0 }, ability),
  attributes: {
    conditions: Object.fromEntries(CONDITIONS.map(({ id }) => [id, false])),
    creatureType: null,
    hd: { total: 0 },
    hp: { base: 0, value: 0, max: 0, temp: null, nonlethal: null },
    speed: { land: { base: 30, total: 30 } },
    savingThrows: { fort: { total: 0 } },
  },
  details: { level: { value: 0 } },
  skills: { hea: { points: 0, rank: 0, mod: 0 } },
  traits: { size: "med", actualSize: "med", incorporeal: false },
});

export const actorModels = { character: creature, npc: creature, trap: creature, object: creature };

const changing = { changes: [], changeFlags: { noCon: false, noStr: false } };

export const itemModels = {
  attack: template({ actionType: "mwak" }),
  buff: template({ active: false, buffType: "temp", hideFromToken: false, ...changing }),
  class: template({ levels: 1, hp: 0, ...changing }),
  consumable: template({ consumableType: "potion", actionType: "" }),
  race: template(changing),
  spell: template({ level: 1, slOffset: 0, actionType: "" }),
};
