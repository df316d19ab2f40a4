import { Hooks } from "../../client/common/hooks.js";
import { Actor } from "../../client/documents/actor.js";
import { mapValues } from "../common.js";
import { rivalsOf, setConditions } from "./conditions.js";
import { isV11, prepareCreature, storedHp } from "./data.js";
import { d20Roll } from "./rolls.js";

const HP = "system.attributes.hp";
const IMMUNITY_ALIASES = { stun: "stunned", paralyze: "paralyzed", petrify: "petrified" };

export const hpChanges = (hp, value) => foundry.utils.flattenObject({ [HP]: storedHp(hp, value) });

/** Temporary hit points go first, and nothing stops the total from falling below 0. */
function poolChanges(hp, amount) {
  const absorbed = amount > 0 ? Math.min(hp.temp ?? 0, amount) : 0;
  const value = Math.min(hp.value - (amount - absorbed), hp.max);
  return {
    ...(absorbed ? { [`${HP}.temp`]: hp.temp - absorbed } : {}),
    ...(value === hp.value ? {} : hpChanges(hp, value)),
  };
}

function takeDamage(actor, amount, { asNonlethal }) {
  const { hp, vigor } = actor.system.attributes;
  const { variants } = game.settings.get("pf1", "healthConfig");
  if (variants[actor.type === "npc" ? "npc" : "pc"].useWoundsAndVigor) {
    return actor.update({ "system.attributes.vigor.offset": Math.min(vigor.offset - amount, 0) });
  }
  const nonlethal = asNonlethal ? Math.min(hp.max - hp.nonlethal, amount) : 0;
  const bruises = nonlethal ? { [`${HP}.nonlethal`]: Math.max(hp.nonlethal + nonlethal, 0) } : {};
  return actor.update({ ...bruises, ...poolChanges(hp, amount - nonlethal) });
}

class ActorBasePF extends Actor {}

/** `CONFIG.Actor.documentClass`. Its prototype is the bare base, which has none of these methods. */
export const ActorPFProxy = new Proxy(ActorBasePF, {
  construct: (_base, [data, context]) =>
    new (CONFIG.Actor.documentClasses[data.type] ?? ActorBasePF)(data, context),
});

export class ActorPF extends ActorBasePF {
  rollSavingThrow(id, options) {
    return d20Roll(this, this.system.attributes.savingThrows[id].total, options);
  }

  rollAbilityTest(id, options) {
    return d20Roll(this, this.system.abilities[id].mod, options);
  }

  rollSkill(id, options) {
    return d20Roll(this, this.system.skills[id].mod, options);
  }

  /** What chat buttons call. In version 10 it never goes by way of the actor's own method. */
  static async applyDamage(value, { targets = canvas.tokens.controlled, ...options } = {}) {
    if (!value) return;
    const actors = targets.map((each) => each.actor ?? each).filter((actor) => actor.isOwner);
    const apply = (actor) =>
      isV11() ? actor.applyDamage(value, options) : takeDamage(actor, value, options);
    return Promise.all(actors.map(apply));
  }

  async applyDamage(value, given = {}) {
    if (!isV11()) return this.constructor.applyDamage(value, { ...given, targets: [this] });
    const options = { ratio: 1, reduction: 0, ...given, value };
    Hooks.callAll("pf1ApplyDamage", this, options);
    const scaled = Math.floor(options.value * options.ratio);
    return takeDamage(this, scaled > 0 ? Math.max(scaled - options.reduction, 0) : scaled, options);
  }

  prepareDerivedData() {
    if (this.system.abilities) prepareCreature(this);
  }

  /** The hook is told a delta even when `isDelta` is false, and is not told the actor. */
  async modifyTokenAttribute(attribute, typed, isDelta = false, isBar = true) {
    const { hp } = this.system.attributes;
    const value = isDelta ? typed : typed - hp.value - hp.temp;
    const updates = { ...hpChanges(hp, hp.value), ...poolChanges(hp, -value) };
    const allowed = Hooks.call(
      "modifyTokenAttribute",
      { attribute, value, isDelta, isBar },
      updates,
    );
    return allowed ? this.update(updates) : this;
  }

  async _preUpdate({ system }, { diff, recursive }) {
    if (!system || diff === false || recursive === false) return;
    delete system.conditions;
    const hp = system.attributes?.hp;
    if (hp?.value === undefined) return;
    hp.offset ??= hp.value - (hp.max ?? this.system.attributes.hp.max);
    delete hp.value;
  }

  getConditionImmunities() {
    const { ci } = this.system.traits;
    return new Set([...(ci.total ?? ci.value)].flatMap((id) => [id, IMMUNITY_ALIASES[id] ?? id]));
  }

  setConditions(conditions, context) {
    return setConditions(this, conditions, context);
  }

  setCondition(id, enabled, context) {
    return this.setConditions({ [id]: enabled }, context);
  }

  _onDescendantsChanged(action, kind, effects, options, userId) {
    if (action !== "create" || kind !== "ActiveEffect" || userId !== game.userId) return;
    if (options.pf1?.updateConditionTracks === false) return;
    this.setConditions(rivalsOf(effects.flatMap((effect) => [...effect.statuses])));
  }

  async performRest({
    restoreHealth = true,
    longTermCare = false,
    restoreDailyUses = true,
    hours = 8,
  } = {}) {
    const { hp, hd } = this.system.attributes;
    const healed = (hd.total + (hours >= 24 ? 1 : 0)) * (longTermCare ? 2 : 1);
    const rested = {
      ...storedHp(hp, Math.min(hp.value + healed, hp.max)),
      nonlethal: Math.max(hp.nonlethal - hours * hd.total, 0),
    };
    const mended = (hours >= 24 ? 2 : 1) * (longTermCare ? 2 : 1);
    const abilities = mapValues(this.system.abilities, ({ damage }) => ({
      damage: Math.max(0, Math.abs(damage) - mended),
    }));
    const updateData = restoreHealth ? { system: { attributes: { hp: rested }, abilities } } : {};
    const options = { restoreHealth, restoreDailyUses, longTermCare, hours };
    if (!Hooks.call("pf1PreActorRest", this, options, updateData, [])) return;
    if (updateData.system)
      await this.update(updateData, { pf1: { action: "rest", restOptions: options } });
    Hooks.callAll("pf1ActorRest", this, options, updateData, []);
    return { options, updateData, itemUpdates: [] };
  }
}
