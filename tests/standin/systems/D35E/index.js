/** D&D 3.5 (D35E) 3.1. It sets no `roundTime`, so combat moves no clock. */
import { Hooks } from "../../client/common/hooks.js";
import { request } from "../../client/game/socket.js";
import { answering, itemNamed, modifier, resizeByClass, submitSheet } from "../common.js";
import { Actor35E } from "./actor.js";
import { ActorDamageHelper, SPELL_AUTO_HIT } from "./damage.js";
import { actorModels, CONDITIONS, itemModels } from "./data.js";
import { ActiveEffectD35E } from "./icons.js";
import { Item35E } from "./item.js";
import { computeTotals } from "./updater.js";

function initialize() {
  const isExposed = !foundry.utils.isNewerVersion("3.1.0", game.system.version);
  game.D35E = { ActorPF: Actor35E, ...(isExposed && { ActorDamageHelper }) };
  Object.assign(CONFIG.Actor, { documentClass: Actor35E, dataModels: actorModels });
  Object.assign(CONFIG.Item, { documentClass: Item35E, dataModels: itemModels });
  CONFIG.ActiveEffect.documentClass = ActiveEffectD35E;
  CONFIG.D35E = { conditions: Object.fromEntries(CONDITIONS.map(({ id, name }) => [id, name])) };
  CONFIG.statusEffects = structuredClone(CONDITIONS);
  const rules = { useWoundsAndVigor: false };
  const healthConfig = {
    scope: "world",
    type: Object,
    default: { variants: { pc: rules, npc: rules } },
  };
  game.settings.register("D35E", "healthConfig", healthConfig);
}

function uidOf(type) {
  const isEnergy = ["acid", "cold", "electric", "fire", "force", "sonic"].includes(type);
  return type && `${isEnergy ? "energy" : "damage"}-${type.replace("bludgeoning", "bludg")}`;
}

/** A chat card's button, which acts on the targeted tokens. */
async function pressButton(
  actors,
  { event = null, roll = null, critroll = 0, damage, nonLethal = false, simple },
) {
  for (const token of [...game.user.targets]) token.setTarget(false);
  for (const actor of actors) {
    const [token] = actor.getActiveTokens(true);
    token?.setTarget(true, { releaseOthers: false });
  }
  const only = game.user.targets.size ? null : actors[0];
  const unused = (count) => Array(count).fill(null);
  const args = [
    event,
    roll,
    critroll,
    ...unused(4),
    damage,
    structuredClone(damage),
    ...unused(3),
    nonLethal,
    simple,
    only,
  ];
  await answering(true, () => ActorDamageHelper.applyDamage(...args));
}

export const D35E = {
  manifest: { title: "D&D 3.5", version: "3.1.0", primaryTokenAttribute: "attributes.hp" },

  /** What the file of the same name exports, to whoever imports it from the system. */
  exports: { ActorDamageHelper },

  install() {
    Hooks.once("init", initialize);
    Hooks.on("createActor", (actor, _options, userId) => {
      const token =
        actor.type === "npc" ? { displayName: 20, displayBars: 40 } : { actorLink: true };
      if (userId === game.userId) actor.update({ prototypeToken: token });
    });
    Hooks.on(
      "createToken",
      (token, _options, userId) => userId === game.userId && token.actor.refresh(),
    );
    // The system announces this as if the combat had been updated, with the current combatant as the change.
    Hooks.on("deleteCombatant", (combatant) =>
      Hooks.callAll("updateCombat", combatant.parent, combatant.parent.combatant),
    );
  },

  sample({ npc, hp, max, temp, str, dex, con, size, level, fort, heal }) {
    const conModifier = con === null ? 0 : modifier(con);
    const profession = {
      levels: level,
      hp: max - level * conModifier,
      changes: [[String(fort - conModifier), "savingThrows", "fort", "untyped"]],
      changeFlags: { noCon: con === null, noStr: str === null },
    };
    const items = [{ name: "Fighter", type: "class", system: profession }];
    const system = actorModels.npc({
      abilities: { str: { value: str ?? 10 }, dex: { value: dex }, con: { value: con ?? 10 } },
      attributes: { hp: { value: hp, max, temp: temp || null } },
      skills: { hea: { points: heal } },
      traits: { size },
    });
    computeTotals(system, items);
    return { type: npc ? "npc" : "character", items, system };
  },

  pools({ system }) {
    const { value, temp, max } = system.attributes.hp;
    return { hp: value, temp: temp ?? 0, max };
  },

  async editSheet(actor, { max, ...typed }) {
    await resizeByClass(actor, max);
    const hp = String(typed.hp ?? actor.system.attributes.hp.value);
    await submitSheet(
      actor,
      { ...typed, hp },
      { hp: "system.attributes.hp.value", temp: "system.attributes.hp.temp" },
    );
  },

  /** With `roll`, an attack against AC 10, which may miss; without, plain damage. */
  damage(actors, total, options) {
    if (Object.keys(options).length === 0)
      return pressButton(actors, { damage: total, simple: true });
    const { type, parts = [[type, total]], critical, asNonlethal } = options;
    const { roll = critical ? 30 : SPELL_AUTO_HIT, critroll = critical ? 30 : 0 } = options;
    const damage = parts.map(([id, total]) => ({ damageTypeUid: uidOf(id), roll: { total } }));
    return pressButton(actors, {
      roll,
      critroll,
      damage,
      nonLethal: asNonlethal,
      simple: false,
    });
  },

  heal: (actor, amount) => pressButton([actor], { damage: -amount, simple: true }),

  applyCard({ id }, actor) {
    const target = document.querySelector(`[data-message-id="${id}"] .chat-card button`);
    const event = { target, currentTarget: target };
    const damage = JSON.parse(target.dataset.json);
    return pressButton([actor], { event, roll: SPELL_AUTO_HIT, damage, simple: false });
  },

  async rest(actor, long, { longTermCare = false }) {
    await actor.rest(long, true, longTermCare);
    // Twice, since the rest's own update is not sent until the first is on its way.
    await request({ type: "ping" });
    await request({ type: "ping" });
  },

  async use(actor, { kind, name, level, attack, heals }, confirm) {
    const actionType = kind === "weapon" ? "mwak" : attack ? "rsak" : heals ? "heal" : "spellsave";
    const type = kind === "weapon" ? "attack" : kind;
    const healing = heals && { damage: { parts: [["1d8"]] }, range: { units: "touch" } };
    const item = await itemNamed(actor, { name, type, system: { level, actionType, ...healing } });
    await answering(confirm, () => item.use());
  },
};
