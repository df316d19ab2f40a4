import { expandObject, flattenObject, mergeObject } from "../../client/common/objects.js";
import { Actor } from "../../client/documents/actor.js";
import { syncIcons } from "./icons.js";
import { rollCheck } from "./rolls.js";
import { applyAutomation, computeTotals } from "./updater.js";

export class Actor35E extends Actor {
  /** Unless `updateChanges` is false, `preUpdateActor` is handed the whole actor, recomputed. */
  async update(data = {}, options = {}) {
    if (options.recursive === false) return super.update(data, options);
    const flat = flattenObject(expandObject(data));
    await applyAutomation(this, flat);
    const changes = expandObject(flat);
    if (options.updateChanges !== false) {
      const {
        items: _items,
        effects: _effects,
        ...whole
      } = mergeObject(this.toObject(false), flat);
      computeTotals(whole.system, this.items);
      mergeObject(changes, whole);
    }
    const updated = await super.update(changes, { ...options, diff: true });
    await syncIcons(this);
    return updated ?? this;
  }

  rollSavingThrow(id) {
    return rollCheck(this, this.system.attributes.savingThrows[id].total);
  }

  rollSkill(id) {
    return rollCheck(this, this.system.skills[id].mod, { "Take 10": "10" });
  }

  async refresh(options = {}) {
    if (this.isOwner && !options.stopUpdates) await this.update({});
  }

  async createEmbeddedDocuments(kind, data, options = {}) {
    const created = await super.createEmbeddedDocuments(kind, data, options);
    await this.refresh(options);
    return created;
  }

  /** Totals stay as they were, unless `massUpdate` is set. */
  async updateEmbeddedDocuments(kind, updates, options = {}) {
    const updated = await super.updateEmbeddedDocuments(kind, updates, options);
    if (options.massUpdate) await this.refresh(options);
    return updated;
  }

  async deleteEmbeddedDocuments(kind, ids, options = {}) {
    const deleted = await super.deleteEmbeddedDocuments(kind, ids, options);
    await this.refresh(options);
    return deleted;
  }

  /** No hook fires, temporary hit points are passed over, and nothing is clamped. */
  async modifyTokenAttribute(attribute, value, isDelta) {
    if (attribute !== "attributes.hp") return super.modifyTokenAttribute(attribute, value);
    return this.update({
      "system.attributes.hp.value": `${isDelta && value > 0 ? "+" : ""}${value}`,
    });
  }

  /** No hook and no marker. The update comes after an await, and is not itself awaited. */
  async rest(restoreHealth, _restoreDailyUses, longTermCare) {
    await Promise.resolve();
    const { hp, hd } = this.system.attributes;
    const healed = hd.total * (longTermCare ? 2 : 1);
    const changes = {
      "system.attributes.hp.value": Math.min(hp.value + healed, hp.max),
      "system.attributes.hp.nonlethal": Math.max(hp.nonlethal - healed, 0),
    };
    for (const [key, { damage }] of Object.entries(this.system.abilities)) {
      const left = Math.abs(damage) - (longTermCare ? 2 : 1);
      changes[`system.abilities.${key}.damage`] = Math.max(0, left);
    }
    this.update(restoreHealth ? changes : {});
  }
}
