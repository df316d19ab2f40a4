import * as fields from "../common/fields.js";
import { Hooks } from "../common/hooks.js";
import { deepClone } from "../common/objects.js";
import { Document } from "../documents/document.js";

/** The first write of a world setting fires `createSetting`, and only later ones `updateSetting`. */
export class Setting extends Document {
  static documentName = "Setting";

  static defineSchema() {
    return { key: fields.requiredString(), value: fields.string(), user: fields.id() };
  }

  _initializeField(key, value) {
    this[key] = key === "value" ? JSON.parse(value) : value;
  }

  _onCreate(data, options, userId) {
    this._onUpdate(data, options, userId);
  }

  _onUpdate(_changes, options, userId) {
    if (this.user && this.user !== game.userId) return;
    const config = game.settings.settings.get(this.key);
    config?.onChange?.(game.settings.get(config.namespace, config.key), options, userId);
  }
}

export class ClientSettings {
  settings = new Map();
  menus = new Map();

  register(namespace, key, data) {
    if (!namespace || !key) throw new Error("You must specify both namespace and key portions");
    const scope = ["client", "world", "user"].includes(data.scope) ? data.scope : "client";
    const id = `${namespace}.${key}`;
    this.settings.set(id, { default: null, ...data, id, namespace, key, scope });
  }

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is an ApplicationV2 subclass");
    }
    this.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const config = this.#config(namespace, key);
    const json =
      config.scope === "client"
        ? localStorage.getItem(config.id)
        : this.#stored(config)?._source.value;
    const value = json ? JSON.parse(json) : deepClone(config.default);
    if (value === null || [undefined, Object, Array].includes(config.type)) return value;
    return [String, Number, Boolean].includes(config.type)
      ? config.type(value)
      : new config.type(value);
  }

  async set(namespace, key, value, options = {}) {
    const config = this.#config(namespace, key);
    const json = JSON.stringify(value === undefined ? config.default : value);
    if (config.scope === "client") {
      localStorage.setItem(config.id, json);
      config.onChange?.(this.get(namespace, key), options);
      Hooks.callAll("clientSettingChanged", config.id, value, options);
      return value;
    }
    if (!game.ready)
      throw new Error("You may not set a World-level Setting before the Game is ready.");
    const user = config.scope === "user" ? game.userId : null;
    const stored = this.#stored(config);
    if (stored) await stored.update({ value: json }, options);
    else await Setting.create({ key: config.id, value: json, user }, options);
    return value;
  }

  #config(namespace, key) {
    const config = this.settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return config;
  }

  #stored({ id, scope }) {
    const user = scope === "user" ? game.userId : null;
    return game.collections.get("Setting").find((each) => each.key === id && each.user === user);
  }
}
