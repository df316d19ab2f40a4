/** Custom System Builder 6.1: every value is a prop that the GM has named. */
import { anything, object, schema } from "../client/common/fields.js";
import { Hooks } from "../client/common/hooks.js";
import { getProperty } from "../client/common/objects.js";
import { ActiveEffect } from "../client/documents/active-effect.js";
import { Actor } from "../client/documents/actor.js";
import { byTokenBar, mapValues } from "./common.js";

const ID = "custom-system-builder";

/** Sums of props and numbers between the system's marks. Unlike a field, it gives a number. */
function compute(formula, props) {
  const term = (text) => {
    if (!(text in props || Number.isNumeric(text))) throw new Error(`Uncomputable token "${text}"`);
    return Number(props[text] ?? text);
  };
  const worked = formula.replace(/\$\{(.+?)\}\$/g, (_all, sum) =>
    sum.match(/[+-]?\s*\w+/g).reduce((total, part) => {
      return total + (part[0] === "-" ? -1 : 1) * term(part.replace(/^[+-]?\s*/, ""));
    }, 0),
  );
  return Number.isNumeric(worked) ? Number(worked) : worked;
}

/** A number field's prop is the text that the sheet submitted. */
class CustomActor extends Actor {
  prepareBaseData() {
    const { props, hidden } = this.system;
    for (const { name, value } of hidden) props[name] = compute(value, props);
  }

  prepareDerivedData() {
    const { props, body, attributeBar } = this.system;
    for (const { key, maxVal } of body.contents.filter((field) => field.maxVal)) {
      attributeBar[key] = {
        value: Number(props[key]),
        max: compute(maxVal, props),
        key,
        editable: true,
      };
    }
  }

  _onCreate() {
    if (this.isOwner) this.setFlag(ID, "version", game.system.version);
  }

  /** With no options at all, it only ever removes. */
  toggleStatusEffect(statusId, options = { active: false }) {
    return super.toggleStatusEffect(statusId, options);
  }

  /** By the time core's hook fires, the entry is clamped and absolute. */
  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    if (!isBar || !attribute.startsWith("attributeBar")) {
      return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    }
    const bar = getProperty(this.system, attribute);
    const wanted = Math.clamp(isDelta ? Number(bar.value) + value : value, 0, bar.max);
    return super.modifyTokenAttribute(`props.${bar.key}`, wanted, false, false);
  }
}

class CustomActiveEffect extends ActiveEffect {
  /** Every value is first worked out from the props alone, so one that uses `current` throws. */
  _applyTo(actor, change) {
    const value = String(compute(change.value, actor.system.props));
    return super._applyTo(actor, { ...change, value });
  }

  /** Each new effect is written to once more, unawaited. */
  _onCreate(_data, _options, userId) {
    if (userId === game.userId) this.update({ [`flags.${ID}.originalUuid`]: this.uuid });
  }
}

function initialize() {
  const sheet = schema({
    body: anything({ contents: [] }),
    hidden: anything([]),
    attributeBar: object(),
    props: object(),
  });
  Object.assign(CONFIG.Actor, {
    documentClass: CustomActor,
    dataModels: { character: sheet, _template: sheet },
  });
  CONFIG.Item.dataModels.equippableItem = object();
  CONFIG.ActiveEffect.documentClass = CustomActiveEffect;
  game.settings.register(ID, "customStatusEffects", { scope: "world", type: Array });
  const statuses = game.settings.get(ID, "customStatusEffects");
  if (statuses) CONFIG.statusEffects = statuses;
}

export const customSystemBuilder = {
  manifest: { title: "Custom System Builder", version: "6.1.2", primaryTokenAttribute: null },

  install: () => Hooks.once("init", initialize),

  sample: ({ max, npc: _npc, temp: _temp, ...values }) => ({
    type: "character",
    prototypeToken: { bar1: { attribute: "attributeBar.hp" } },
    system: {
      body: { contents: [{ type: "numberField", key: "hp", maxVal: `\${max_hp}$` }] },
      props: mapValues({ ...values, max_hp: max }, (value) => String(value ?? "")),
    },
  }),

  pools: ({ system: { props } }) => ({ hp: Number(props.hp), temp: 0, max: Number(props.max_hp) }),

  /** The form sends every field as it shows it, with effects applied. */
  editSheet(actor, { hp, max }) {
    const { props } = actor.system;
    const fields = mapValues(actor._source.system.props, (_stored, key) => props[key]);
    Object.assign(fields, { hp: hp ?? fields.hp, max_hp: max ?? fields.max_hp });
    return actor.update({ system: { props: mapValues(fields, String) } });
  },

  ...byTokenBar,
};
