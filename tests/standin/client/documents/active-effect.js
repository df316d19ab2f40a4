import * as fields from "../common/fields.js";
import { Hooks } from "../common/hooks.js";
import { deepClone, getProperty, setProperty } from "../common/objects.js";
import { Document, deprecatedInV14 } from "./document.js";

export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };
const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const OPERATIONS = {
  add: (current, value) => current + value,
  subtract: (current, value) => current - value,
  multiply: (current, value) => current * value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_current, value) => value,
};

const { array, schema, string, number } = fields;
const isV14 = () => game.release.generation >= 14;

const V13_FIELDS = {
  changes: array(
    schema({ key: string(), value: string(), mode: number(2), priority: number(null) }),
  ),
  system: fields.object(),
  duration: schema({
    startTime: number(null),
    seconds: number(null),
    rounds: number(null),
    turns: number(null),
  }),
};

export const V14_CHANGES = array(
  schema({
    key: string(),
    type: fields.choice([...Object.keys(OPERATIONS), "custom"]),
    value: fields.anything(""),
    phase: string("initial"),
    priority: number(null),
  }),
);

const V14_FIELDS = {
  system: schema({ changes: V14_CHANGES }),
  duration: schema({
    value: number(null),
    units: string("seconds"),
    expiry: fields.anything(),
    expired: fields.boolean(),
  }),
  start: fields.anything(),
  showIcon: fields.choice(Object.values(SHOW_ICON), SHOW_ICON.CONDITIONAL),
};

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static defineSchema() {
    return {
      name: fields.requiredString(),
      img: fields.image(null),
      type: fields.choice(["base"]),
      disabled: fields.boolean(),
      description: fields.html(),
      origin: fields.anything(),
      tint: string("#ffffff"),
      transfer: fields.boolean(true),
      statuses: array(fields.requiredString()),
      sort: number(),
      ...(isV14() ? V14_FIELDS : V13_FIELDS),
    };
  }

  static migrateData(data) {
    if (!isV14() || !data.changes) return data;
    deprecatedInV14("ActiveEffect#changes has moved to system.changes, and mode to type");
    const changes = data.changes.map((change) => ({ type: MODES[change.mode], ...change }));
    return { ...data, system: { changes } };
  }

  static async fromStatusEffect(statusId, options = {}) {
    const status = Object.values(CONFIG.statusEffects).find((each) => each.id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to fromStatusEffect`);
    const data = deepClone(status);
    data.name = game.i18n.localize(data.name);
    data.statuses = [...new Set([statusId, ...(data.statuses ?? [])])];
    if (data.statuses.length > 1 && !status._id) {
      throw new Error("Status effects with implicit statuses must have a static _id");
    }
    if (standin.quirks.status_sets_show_icon) data.showIcon ??= SHOW_ICON.ALWAYS;
    return this.implementation._fromStatusEffect(statusId, data, options);
  }

  static async _fromStatusEffect(_statusId, data, options) {
    return new this(data, options);
  }

  get active() {
    return !this.disabled;
  }

  get target() {
    return this.parent?.documentName === "Item" && this.transfer ? this.parent.actor : this.parent;
  }

  get isTemporary() {
    if (isV14()) return this.duration.value !== null;
    const { seconds, rounds, turns } = this.duration;
    return (seconds ?? (rounds || turns)) > 0 || this.statuses.size > 0;
  }

  get _isDrawn() {
    if (!isV14() || this.showIcon === SHOW_ICON.CONDITIONAL) return this.isTemporary;
    return this.showIcon === SHOW_ICON.ALWAYS;
  }

  _initializeField(key, value) {
    this[key] = key === "statuses" ? new Set(value) : value;
  }

  _changesIn(phase) {
    const changes = isV14()
      ? this.system.changes
      : this.changes.map((change) => ({ ...change, type: MODES[change.mode], phase: "initial" }));
    return changes
      .filter((change) => change.phase === phase)
      .map((change) => {
        const rank = MODES.indexOf(change.type === "subtract" ? "add" : change.type);
        return { ...change, effect: this, priority: change.priority ?? rank * 10 };
      });
  }

  /** The value is cast to the type that is there, so adding "-2" to the text "14" gives "14-2". */
  _applyTo(actor, change) {
    const { key, type, value } = change;
    const current = getProperty(actor, key) ?? null;
    const cast = { number: Number, string: String, boolean: (text) => String(text) === "true" };
    const operand = (cast[typeof current] ?? parseOrKeep)(value);
    const changes = {};
    if (type === "custom")
      Hooks.call("applyActiveEffect", actor, change, current, operand, changes);
    else if (current === null) changes[key] = operand;
    else if (typeof current === "number" || ["add", "override"].includes(type)) {
      changes[key] = OPERATIONS[type](current, operand);
    }
    for (const [path, result] of Object.entries(changes)) setProperty(actor, path, result);
    return changes;
  }
}

function parseOrKeep(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
