/** Simple Worldbuilding 0.8.2: one bar of health, and whatever attributes the GM adds. */
import { template } from "../client/common/fields.js";
import { Hooks } from "../client/common/hooks.js";
import { getProperty, isPlain } from "../client/common/objects.js";
import { Actor } from "../client/documents/actor.js";
import { TokenDocument } from "../client/documents/scene.js";
import { byTokenBar, mapValues, submitSheet } from "./common.js";

function clampResources(group) {
  for (const each of Object.values(group).filter(isPlain)) {
    if (each.dtype === "Resource")
      each.value = Math.clamp(each.value, each.min || 0, each.max || 0);
    else clampResources(each);
  }
}

class SimpleActor extends Actor {
  get isTemplate() {
    return Boolean(this.getFlag("worldbuilding", "isTemplate"));
  }

  prepareDerivedData() {
    clampResources(this.system.attributes);
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const held = getProperty(this.system, attribute);
    if (!(isBar && isDelta && held?.dtype === "Resource")) {
      return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    }
    const wanted = Math.clamp(held.value + value, held.min, held.max);
    const updates = { [`system.${attribute}.value`]: wanted };
    // This call leaves out the actor, which core passes.
    const allowed = Hooks.call(
      "modifyTokenAttribute",
      { attribute, value, isDelta, isBar },
      updates,
    );
    return allowed ? this.update(updates) : this;
  }
}

class SimpleTokenDocument extends TokenDocument {
  getBarAttribute(...args) {
    const bar = super.getBarAttribute(...args);
    return bar && { ...bar, editable: true };
  }
}

export const worldbuilding = {
  manifest: { title: "Simple Worldbuilding", version: "0.8.2", primaryTokenAttribute: "health" },

  install() {
    const free = { attributes: {}, groups: {} };
    CONFIG.Actor.documentClass = SimpleActor;
    CONFIG.Token.documentClass = SimpleTokenDocument;
    CONFIG.Actor.dataModels.character = template({
      biography: "",
      health: { value: 10, min: 0, max: 10 },
      power: { value: 5, min: 0, max: 5 },
      ...free,
    });
    CONFIG.Item.dataModels.item = template({ description: "", quantity: 1, weight: 0, ...free });
  },

  sample({ hp, max, npc: _npc, temp: _temp, ...values }) {
    const attribute = (value, label) => {
      return { value, label, dtype: typeof value === "string" ? "String" : "Number" };
    };
    const attributes = mapValues(values, attribute);
    return { type: "character", system: { health: { value: hp, max }, attributes } };
  },

  editSheet: (actor, typed) =>
    submitSheet(actor, typed, { hp: "system.health.value", max: "system.health.max" }),
  pools: ({ system }) => ({ hp: system.health.value, temp: 0, max: system.health.max }),
  ...byTokenBar,
};
