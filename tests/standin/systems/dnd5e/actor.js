import { Hooks } from "../../client/common/hooks.js";
import { deepClone, getProperty, setProperty } from "../../client/common/objects.js";
import { Actor } from "../../client/documents/actor.js";
import { confirmed, sum } from "../common.js";
import { prepareCreature, prepareHitPoints } from "./data.js";
import { rollD20Test } from "./dice.js";
import { EMPTY_BOXES, rollDeathSave, updateDowned } from "./dying.js";
import { updateBloodied } from "./effects.js";
import {
  changeLevel,
  EXHAUSTION,
  followActor,
  followEffect,
  prepareExhaustion,
} from "./exhaustion.js";
import { revertOriginalForm, transformInto } from "./transformation.js";

const HP = "system.attributes.hp";

export class Actor5e extends Actor {
  prepareDerivedData() {
    if (this.system.abilities) prepareCreature(this);
    if (this.system.abilities) prepareExhaustion(this);
    if (this.system.attributes) prepareHitPoints(this.system.attributes.hp);
  }

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (attribute !== "attributes.hp")
      return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const { hp } = this.system.attributes;
    return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
  }

  calculateDamage(given, options = {}) {
    const damages = deepClone(given);
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    for (const part of damages) {
      const has = (trait) =>
        options.ignore !== true && this.system.traits?.[trait].value.has(part.type);
      part.value *= has("di") ? 0 : (options.multiplier ?? 1);
      if (has("dr")) part.value = Math.trunc(part.value / 2);
      if (has("dv")) part.value *= 2;
      if (part.type === "healing") part.value *= -1;
    }
    const total = (temporary) =>
      sum(
        damages.filter(({ type }) => (type === "temphp") === temporary).map(({ value }) => value),
      );
    Object.assign(damages, { amount: Math.trunc(total(false)), temp: total(true) });
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  }

  async applyDamage(given, options = {}) {
    const { hp } = this.system.attributes;
    if (Number.isNumeric(given)) options.ignore ??= true;
    const damages = this.calculateDamage(
      Number.isNumeric(given) ? [{ value: given }] : given,
      options,
    );
    if (!damages) return this;
    const { amount, temp } = damages;
    const absorbed = amount > 0 ? Math.min(hp.temp, amount) : 0;
    const updates = {
      [`${HP}.temp`]: Math.max(hp.temp - absorbed, temp),
      [`${HP}.tempmax`]: this._source.system.attributes.hp.tempmax,
      [`${HP}.value`]: hp.value - Math.clamp(amount - absorbed, -hp.damage, hp.value),
    };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    const entry = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
    if (!Hooks.call("modifyTokenAttribute", entry, updates)) return this;
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  get isPolymorphed() {
    return this.getFlag("dnd5e", "isPolymorphed") || false;
  }

  transformInto(source, settings, options) {
    return transformInto(this, source, settings, options);
  }

  revertOriginalForm(options) {
    return revertOriginalForm(this, options);
  }

  async applyTempHP(amount) {
    return amount > this.system.attributes.hp.temp ? this.update({ [`${HP}.temp`]: amount }) : this;
  }

  shortRest(config) {
    return this._rest("Short", { type: "short", newDay: false, ...config });
  }

  longRest(config) {
    return this._rest("Long", { type: "long", newDay: true, ...config });
  }

  async _rest(length, given) {
    const variant = game.settings.get("dnd5e", "restVariant");
    const duration = CONFIG.DND5E.restTypes[given.type].duration[variant];
    const config = { dialog: true, advanceTime: false, duration, ...given };
    if (!Hooks.call(`dnd5e.pre${length}Rest`, this, config)) return;
    if (config.dialog && !(await confirmed(`${length} Rest`))) return;
    if (!Hooks.call(`dnd5e.${config.type}Rest`, this, config)) return;

    const { type, newDay } = config;
    const { max, value } = this.system.attributes.hp;
    const longRest = type === "long";
    const dhp = longRest ? Math.max(max - value, 0) : 0;
    // The system merges one more key into these, which turns them from dotted to nested.
    const updateData = longRest
      ? { system: { attributes: { hp: { value: max, temp: 0, tempmax: 0 } } } }
      : {};
    if (longRest && !this.statuses.has("malnutrition"))
      setProperty(updateData, EXHAUSTION, Math.max(0, this.system.attributes.exhaustion - 1));
    const deltas = { hitPoints: dhp, hitDice: 0 };
    const result = { type, newDay, longRest, dhp, deltas, updateData, updateItems: [] };
    if (!Hooks.call("dnd5e.preRestCompleted", this, result, config)) return result;
    await this.update(result.updateData, { isRest: true });
    if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
    Hooks.callAll("dnd5e.restCompleted", this, result, config);
    return result;
  }

  rollSavingThrow(config, ...rest) {
    const bonus = this.system.abilities[config.ability]?.save.value;
    return rollD20Test(this, bonus, config, ...rest);
  }

  rollAbilityCheck(config, ...rest) {
    return rollD20Test(this, this.system.abilities[config.ability].mod, config, ...rest);
  }

  rollSkill(config, ...rest) {
    return rollD20Test(this, this.system.skills[config.skill].total, config, ...rest);
  }

  rollDeathSave(config, dialog) {
    return rollDeathSave(this, config, dialog);
  }

  async _preUpdate(changes, options) {
    const { hp, death, exhaustion } = this.system.attributes ?? {};
    if (hp) setProperty(options, "dnd5e.hp", { ...hp });
    if (!death) return;
    if (getProperty(changes, EXHAUSTION) !== undefined)
      options.dnd5e.originalExhaustion = exhaustion;
    if (hp.value <= 0 && getProperty(changes, `${HP}.value`) > 0)
      for (const path of Object.keys(EMPTY_BOXES)) setProperty(changes, path, 0);
  }

  _onDescendantsChanged(action, kind, documents, _options, userId) {
    if (userId === game.userId && kind === "ActiveEffect") followEffect(this, action, documents);
  }

  async _onUpdate(changed, options, userId) {
    const mine = userId === game.userId;
    if (mine) followActor(this, changed, options);
    const { hp, death } = changed.system?.attributes ?? {};
    if (mine && hp) await updateBloodied(this);
    if (mine && (hp || death?.failure === 3)) await this.updateDowned?.();
    if (!hp) return;
    const before = options.dnd5e?.hp;
    if (!before || options.isRest) return;
    const { value, temp } = this.system.attributes.hp;
    const changes = { hp: value - before.value, temp: temp - before.temp };
    changes.total = changes.hp + changes.temp;
    if (changes.total === 0) return;
    const checks =
      options.dnd5e.concentrationCheck !== false &&
      !game.settings.get("dnd5e", "disableConcentration");
    if (mine && checks && changes.total < 0)
      this.challengeConcentration({ dc: this.getConcentrationDC(-changes.total) });
    Hooks.callAll(
      `dnd5e.${changes.total > 0 ? "heal" : "damage"}Actor`,
      this,
      changes,
      changed,
      userId,
    );
  }

  getConcentrationDC(damage) {
    return Math.clamp(Math.floor(damage / 2), 10, 30);
  }

  async challengeConcentration({ dc = 10 } = {}) {
    if (!this.statuses.has("concentrating")) return null;
    const whisper = game.users.filter((user) => this.testUserPermission(user, "OWNER"));
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return ChatMessage.create({ content: `DC ${dc} Concentration`, whisper, speaker });
  }
}

export class Actor5eV6 extends Actor5e {
  updateDowned() {
    return this.system.attributes.death && updateDowned(this);
  }

  toggleStatusEffect(statusId, options = {}) {
    if (statusId !== "exhaustion") return super.toggleStatusEffect(statusId, options);
    return changeLevel(this, options.levels ?? 1);
  }
}
