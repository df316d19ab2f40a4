import { expandObject, getProperty, mergeObject } from "../common/objects.js";

/** Nothing is translated until `i18nInit`, so a key localised during `init` stays a key. */
export class Localization {
  lang = "en";
  translations = {};

  async initialize(paths) {
    for (const path of paths) {
      mergeObject(this.translations, expandObject(await (await fetch(path)).json()));
    }
  }

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key) {
    return this.has(key) ? getProperty(this.translations, key) : key;
  }

  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (_blank, name) => data[name]);
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
