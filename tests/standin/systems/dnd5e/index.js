/** dnd5e 5.3.3, and what is known of version 6. */
import { Hooks } from "../../client/common/hooks.js";
import { answering, itemNamed, modifier, submitSheet } from "../common.js";
import { ChatMessage5e, Item5e } from "./activity.js";
import { Actor5e, Actor5eV6 } from "./actor.js";
import { actorModels, isV6, itemModels, simplifyBonus } from "./data.js";
import { D20Roll } from "./dice.js";
import {
  ActiveEffect5e,
  ActiveEffect5eV6,
  configureStatusEffects,
  migrateTokenConditions,
  staticId,
} from "./effects.js";
import { PRESETS } from "./transformation.js";

function registerSettings() {
  const register = (key, type, initial) =>
    game.settings.register("dnd5e", key, { scope: "world", config: true, type, default: initial });
  register("bloodied", String, "player");
  register("restVariant", String, "normal");
  register("disableConcentration", Boolean, false);
  if (isV6()) register("autoApplyDowned", String, "none");
}

const fromTray = (actor, damages, origin, options) =>
  actor.applyDamage(damages, { multiplier: 1, ...options, isDelta: true, origin });

export const dnd5e = {
  manifest: { title: "D&D 5e", version: "5.3.3", primaryTokenAttribute: "attributes.hp" },

  install() {
    globalThis.dnd5e = { utils: { simplifyBonus } };
    Hooks.once("init", () => {
      Object.assign(CONFIG.Actor, {
        documentClass: isV6() ? Actor5eV6 : Actor5e,
        dataModels: actorModels(),
      });
      Object.assign(CONFIG.Item, { documentClass: Item5e, dataModels: itemModels });
      CONFIG.ActiveEffect.documentClass = isV6() ? ActiveEffect5eV6 : ActiveEffect5e;
      CONFIG.ChatMessage.documentClass = ChatMessage5e;
      CONFIG.Dice.D20Roll = D20Roll;
      CONFIG.time.roundTime = 6;
      const restTypes = {
        short: { duration: { normal: 60, gritty: 8 * 60, epic: 1 } },
        long: { duration: { normal: 8 * 60, gritty: 7 * 24 * 60, epic: 60 } },
      };
      CONFIG.DND5E = { ...CONFIG.DND5E, restTypes };
      registerSettings();
    });
    Hooks.once("i18nInit", configureStatusEffects);
    if (game.system.version === "6.0.0") Hooks.once("setup", migrateTokenConditions);
  },

  sample: ({ npc, hp, max, temp, str, dex, con, size, level, fort, heal }) => ({
    type: npc ? "npc" : "character",
    items: npc ? [] : [{ name: "Fighter", type: "class", system: { levels: level } }],
    system: {
      abilities: {
        str: { value: str },
        dex: { value: dex },
        con: { value: con, bonuses: { save: String(fort - modifier(con)) } },
      },
      attributes: { hp: { value: hp, max, temp, formula: npc ? `${level}d8` : "" } },
      skills: { med: { bonuses: { check: String(heal) } } },
      traits: { size },
    },
  }),

  editSheet: (actor, typed) =>
    submitSheet(actor, typed, {
      hp: "system.attributes.hp.value",
      temp: "system.attributes.hp.temp",
      max: "system.attributes.hp.max",
    }),

  pools({ system }) {
    const { value, temp, effectiveMax } = system.attributes.hp;
    return { hp: value, temp: temp ?? 0, max: effectiveMax };
  },

  /** The tray under a damage roll takes its targets one after another. */
  async damage(
    actors,
    total,
    { type = "slashing", parts = [[type, total]], critical, ...options },
  ) {
    const damages = parts.map(([type, value]) => ({ value, type }));
    const roll = new Roll(`${total}`, {}, { type, isCritical: critical });
    const card = critical === undefined ? undefined : await roll.toMessage();
    for (const actor of actors) await fromTray(actor, damages, card, options);
  },

  transform: (actor, source, preset) => actor.transformInto(source, PRESETS[preset](actor, source)),

  heal: (actor, value) => fromTray(actor, [{ value, type: "healing" }]),

  applyCard(card, actor) {
    const damages = card.rolls.map(({ total, options }) => ({ value: total, type: options.type }));
    return fromTray(actor, damages, card);
  },

  /** The advancement dialog sends hit points and the new level together, then says it is done. */
  async levelUp(actor, gain) {
    const [profession] = actor.itemTypes.class;
    const hp = actor._source.system.attributes.hp.value + gain;
    await Promise.all([
      actor.update({ "system.attributes.hp.value": hp }, { isAdvancement: true }),
      profession.update({ "system.levels": profession.system.levels + 1 }, { isAdvancement: true }),
    ]);
    Hooks.callAll("dnd5e.advancementManagerComplete", { actor });
  },

  rest: (actor, long, config) =>
    answering(true, () => actor[long ? "longRest" : "shortRest"](config)),

  rollDeathSave: (actor) => answering(true, () => actor.rollDeathSave()),

  async use(actor, { kind, name, level, slot = level, attack, heals }, confirm) {
    const _id = staticId("activity");
    const type = kind === "weapon" || attack ? "attack" : heals ? "heal" : "save";
    const healing = heals && { healing: { number: 1, denomination: 8, types: ["healing"] } };
    const system = { level, activities: { [_id]: { _id, type, ...healing } } };
    const item = await itemNamed(actor, { name, type: kind, system });
    await answering(confirm, () => item.system.activities.get(_id).use({ scaling: slot - level }));
  },
};
