import { Collection } from "../common/collection.js";
import * as fields from "../common/fields.js";
import { logDeprecation } from "../common/hooks.js";
import {
  applyChanges,
  deepClone,
  diffObject,
  expandObject,
  getProperty,
  mergeObject,
} from "../common/objects.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./requests.js";

export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

function checkScope(scope) {
  if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active) {
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }
}

/** `_source` is what is stored; the document's own properties are prepared from it. */
export class Document {
  /** The collections that this kind of document holds, by the name of their kind. */
  static embedded = {};

  constructor(data = {}, { parent = null, stored = false } = {}) {
    Object.defineProperties(this, {
      parent: { value: parent },
      _source: { value: stored ? data : this.constructor.cleanData(data), writable: true },
    });
    for (const name of Object.values(this.constructor.embedded)) this[name] = new Collection();
    this._initialize();
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  static migrateData(data) {
    return data;
  }

  static cleanData(given, { partial = false, type } = {}) {
    const data = this.migrateData(expandObject(given.toObject?.() ?? given));
    const all = { _id: fields.id(), flags: fields.object(), _stats: fields.object() };
    for (const [kind, name] of Object.entries(this.embedded)) {
      all[name] = fields.array((child) => {
        const cleaned = CONFIG[kind].documentClass.cleanData(child);
        return { ...cleaned, _id: cleaned._id ?? foundry.utils.randomID() };
      });
    }
    return fields.schema({ ...all, ...this.defineSchema(type ?? data.type) })(data, partial);
  }

  static createDocuments(data = [], operation = {}) {
    return createDocuments(this.implementation, data, operation);
  }

  static updateDocuments(updates = [], operation = {}) {
    return updateDocuments(this.implementation, updates, operation);
  }

  static deleteDocuments(ids = [], operation = {}) {
    return deleteDocuments(this.implementation, ids, operation);
  }

  static async create(data, operation) {
    const created = await this.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  static async _preOperation() {}

  get id() {
    return this._source._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  get pack() {
    return null;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  getUserLevel(user = game.user) {
    if (this.parent && this.documentName !== "Actor") return this.parent.getUserLevel(user);
    return this.ownership?.[user.id] ?? this.ownership?.default ?? OWNERSHIP.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    const wanted = OWNERSHIP[permission] ?? permission;
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }

  _initialize() {
    const collections = Object.values(this.constructor.embedded);
    for (const [key, value] of Object.entries(this._source)) {
      if (!collections.includes(key)) this._initializeField(key, deepClone(value));
    }
    for (const kind of Object.keys(this.constructor.embedded)) this._initializeCollection(kind);
    this.prepareData();
  }

  _initializeField(key, value) {
    this[key] = value;
  }

  /** A document that is still in the source keeps its identity. */
  _initializeCollection(kind) {
    const name = this.constructor.embedded[kind];
    const known = new Map(this[name].entries());
    this[name].clear();
    for (const source of this._source[name]) {
      const child =
        known.get(source._id) ??
        new CONFIG[kind].documentClass(source, { parent: this, stored: true });
      if (child._source !== source) {
        child._source = source;
        child._initialize();
      }
      this[name].set(source._id, child);
    }
  }

  reset() {
    this._initialize();
  }

  prepareData() {}

  toObject(source = true) {
    if (source) return deepClone(this._source);
    const prepared = (key) =>
      this[key] instanceof Collection
        ? this[key].map((child) => child.toObject(false))
        : deepClone(this[key]);
    return Object.fromEntries(Object.keys(this._source).map((key) => [key, prepared(key)]));
  }

  toJSON() {
    return this.toObject();
  }

  clone(data = {}, { keepId = false } = {}) {
    const source = mergeObject(this.toObject(), keepId ? data : { ...data, _id: null });
    return new this.constructor(source, { parent: this.parent });
  }

  updateSource(changes) {
    const cleaned = this.constructor.cleanData(changes, { partial: true, type: this.type });
    const diff = diffObject(this._source, cleaned);
    applyChanges(this._source, diff);
    this._initialize();
    return diff;
  }

  async update(data = {}, operation = {}) {
    const updates = [{ ...data, _id: this.id }];
    const context = { ...operation, parent: this.parent };
    return (await this.constructor.updateDocuments(updates, context))[0];
  }

  async delete(operation = {}) {
    const context = { ...operation, parent: this.parent };
    return (await this.constructor.deleteDocuments([this.id], context))[0];
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    const path = `flags.${scope}.${key}`;
    if (game.release.generation >= 14) return this.update({ [path]: _del });
    return this.update({ [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  getEmbeddedCollection(kind) {
    const name = this.constructor.embedded[kind];
    if (!name) throw new Error(`${kind} is not a valid embedded Document in ${this.documentName}`);
    return this[name];
  }

  getEmbeddedDocument(kind, id, options) {
    return this.getEmbeddedCollection(kind).get(id, options);
  }

  async createEmbeddedDocuments(kind, data, operation) {
    return this._embeddedClass(kind).createDocuments(data, { ...operation, parent: this });
  }

  async updateEmbeddedDocuments(kind, updates, operation) {
    return this._embeddedClass(kind).updateDocuments(updates, { ...operation, parent: this });
  }

  async deleteEmbeddedDocuments(kind, ids, operation) {
    return this._embeddedClass(kind).deleteDocuments(ids, { ...operation, parent: this });
  }

  _embeddedClass(kind) {
    this.getEmbeddedCollection(kind);
    return CONFIG[kind].documentClass;
  }

  async _preCreate() {}
  async _preUpdate() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
  _onDescendantsChanged() {}
}

export function deprecatedInV14(text) {
  if (game.release.generation >= 14) logDeprecation(text);
}
