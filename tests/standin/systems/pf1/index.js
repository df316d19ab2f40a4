/** Pathfinder 1. Version 10 follows its source; version 11 what other modules expect of it. */
import { Hooks } from "../../client/common/hooks.js";
import { element } from "../../client/common/html.js";
import { answering, itemNamed, mapValues, modifier, resizeByClass, SIZES } from "../common.js";
import { ActorPF, ActorPFProxy, hpChanges } from "./actor.js";
import { ActiveEffectPF, CONDITIONS } from "./conditions.js";
import { actorModels, isV11, itemModels } from "./data.js";
import { ChatMessagePF, ItemPF } from "./item.js";
import { ActionUse } from "./rolls.js";

class HealthConfig {
  constructor(data) {
    Object.assign(this, data);
  }

  getActorConfig(actor) {
    return { rules: this.variants[actor.type === "npc" ? "npc" : "pc"] };
  }

  toObject() {
    return structuredClone({ ...this });
  }
}

function initialize() {
  const dataModels = actorModels();
  const documentClasses = mapValues(dataModels, () => class extends ActorPF {});
  Object.assign(CONFIG.Actor, { documentClass: ActorPFProxy, documentClasses, dataModels });
  Object.assign(CONFIG.Item, { documentClass: ItemPF, dataModels: itemModels });
  CONFIG.ActiveEffect.documentClass = ActiveEffectPF;
  CONFIG.ChatMessage.documentClass = ChatMessagePF;
  CONFIG.statusEffects = structuredClone(CONDITIONS);
  CONFIG.time.roundTime = 6;
  const rules = { useWoundsAndVigor: false, useWoundThresholds: 0 };
  game.settings.register("pf1", "healthConfig", {
    scope: "world",
    type: isV11() ? HealthConfig : Object,
    default: { continuous: false, variants: { pc: rules, npc: rules } },
  });
}

const fromChat = (targets, value, options) =>
  pf1.documents.actor.ActorPF.applyDamage(value, { ...options, targets });

/** `parts` are the dice of any hit. A critical hit adds `extra` ones, which version 10 lists alone. */
function fromAttackCard(targets, total, { type, parts, extra = [], critical, ...options }) {
  const roll = ([id, value]) => {
    const ids = id.split(" ");
    return { total: value, damageType: isV11() ? new Set(ids) : { values: ids, custom: "" } };
  };
  const damage = (parts ?? (type ? [[type, total]] : [])).map(roll);
  const critDamage = extra.map(roll);
  const listed = critical ? [...(isV11() ? damage : []), ...critDamage] : damage;
  return fromChat(targets, total, {
    ...options,
    element: element("div", { "data-index": 0 }, element("a")).firstChild,
    message: { systemRolls: { attacks: [{ damage, critDamage }] } },
    isCritical: Boolean(critical),
    critMult: critical ? 2 : 0,
    instances: listed.map(({ total, damageType }) => ({ value: total, types: damageType })),
  });
}

export const pathfinder = {
  manifest: { title: "Pathfinder 1", version: "11.8", primaryTokenAttribute: "attributes.hp" },

  install() {
    const sizeChart = Object.fromEntries(SIZES.map((size) => [size, size[0].toUpperCase()]));
    globalThis.pf1 = {
      config: { sizeChart },
      documents: { actor: { ActorPF } },
      actionUse: { ActionUse },
    };
    Hooks.once("init", initialize);
  },

  sample({ npc, hp, max, temp, str, dex, con, size, level, fort, heal }) {
    const conModifier = con === null ? 0 : modifier(con);
    const changes = [{ formula: String(fort - conModifier), target: "fort", operator: "add" }];
    const system = { level, hp: max - level * conModifier, changes };
    return {
      type: npc ? "npc" : "character",
      items: [{ name: "Fighter", type: "class", system }],
      system: {
        abilities: { str: { value: str }, dex: { value: dex }, con: { value: con } },
        attributes: { hp: { offset: hp - max, temp } },
        skills: { hea: { rank: heal } },
        traits: { size },
      },
    };
  },

  pools({ system }) {
    const { value, temp, max } = system.attributes.hp;
    return { hp: value, temp: temp ?? 0, max };
  },

  async editSheet(actor, { max, ...typed }) {
    await resizeByClass(actor, max);
    const { hp } = actor.system.attributes;
    const temp = { "system.attributes.hp.temp": typed.temp ?? hp.temp ?? 0 };
    await actor.update({ ...hpChanges(hp, typed.hp ?? hp.value), ...temp });
  },

  damage: fromAttackCard,
  heal: (actor, value) => fromChat([actor], -value),

  applyCard(message, actor) {
    const [{ total, options }] = message.rolls;
    return fromChat([actor], options.healing ? -total : total, { message });
  },

  rest: (actor, long, options) => actor.performRest({ hours: long ? 8 : 1, ...options }),

  async use(actor, { kind, name, level, attack, heals }, confirm) {
    const actionType = kind === "weapon" ? "mwak" : attack ? "rsak" : heals ? "heal" : "spellsave";
    const healing = heals && { damage: { parts: [{ formula: "1d8" }] }, range: { units: "touch" } };
    const system = { level, actions: [{ _id: "usemainaction000", actionType, ...healing }] };
    const item = await itemNamed(actor, { name, type: kind, system });
    await answering(confirm, () => item.use());
  },
};
