import { Hooks } from "../../client/common/hooks.js";
import { deepClone, setProperty } from "../../client/common/objects.js";
import { Actor } from "../../client/documents/actor.js";
import { confirmed, sum } from "../common.js";
import { prepareCreature, prepareHitPoints } from "./data.js";
import { updateBloodied } from "./effects.js";
import { revertOriginalForm, transformInto } from "./transformation.js";

const HP = "system.attributes.hp";

export class Actor5e extends Actor {
  prepareDerivedData() {
    if (this.system.abilities) prepareCreature(this);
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
    return this._rest("Short", { type: "short", duration: 60, newDay: false, ...config });
  }

  longRest(config) {
    return this._rest("Long", { type: "long", duration: 480, newDay: true, ...config });
  }

  async _rest(length, given) {
    const config = { dialog: true, advanceTime: false, ...given };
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
    const deltas = { hitPoints: dhp, hitDice: 0 };
    const result = { type, newDay, longRest, dhp, deltas, updateData, updateItems: [] };
    if (!Hooks.call("dnd5e.preRestCompleted", this, result, config)) return result;
    await this.update(result.updateData, { isRest: true });
    if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
    Hooks.callAll("dnd5e.restCompleted", this, result, config);
    return result;
  }

  rollSavingThrow({ ability, target }, dialog, message) {
    return this._rollD20(this.system.abilities[ability]?.save.value ?? 0, target, dialog, message);
  }

  rollSkill({ skill, target }, dialog, message) {
    return this._rollD20(this.system.skills[skill].total, target, dialog, message);
  }

  async _rollD20(bonus, target, { configure = true } = {}, { create = true, data } = {}) {
    if (configure && !(await confirmed("Roll"))) return null;
    const roll = await new Roll(`1d20 + ${bonus}`, {}, { target }).evaluate();
    if (create) await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor: this }), ...data });
    return [roll];
  }

  async rollDeathSave(_config, dialog, message) {
    const { hp, death } = this.system.attributes;
    const rolls = hp.value <= 0 && (await this._rollD20(0, 10, dialog, message));
    if (!rolls) return null;
    const { total } = rolls[0];
    const count = total >= 10 ? "success" : "failure";
    const tally = { [`system.attributes.death.${count}`]: death[count] + (total === 1 ? 2 : 1) };
    const details = { subject: this, updates: total === 20 ? { [`${HP}.value`]: 1 } : tally };
    const allowed = ["rollDeathSave", "rollDeathSaveV2"].every((hook) =>
      Hooks.call(`dnd5e.${hook}`, rolls, details),
    );
    if (allowed) await this.update(details.updates);
    return rolls;
  }

  async _preUpdate(_changes, options) {
    if (this.system.attributes) setProperty(options, "dnd5e.hp", { ...this.system.attributes.hp });
  }

  async _onUpdate(changed, options, userId) {
    if (!changed.system?.attributes?.hp) return;
    const mine = userId === game.userId;
    if (mine) await updateBloodied(this);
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
