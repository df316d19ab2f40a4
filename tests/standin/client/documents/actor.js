import * as fields from "../common/fields.js";
import { Hooks } from "../common/hooks.js";
import { expandObject, getProperty, mergeObject } from "../common/objects.js";
import { Document } from "./document.js";

const typed = (kind, type, img) => ({
  name: fields.requiredString(),
  type: fields.choice(Object.keys(CONFIG[kind].dataModels), null),
  img: fields.image(img),
  system: CONFIG[kind].dataModels[type] ?? fields.object(),
  folder: fields.id(),
  sort: fields.number(),
  ownership: fields.template({ default: 0 }),
});

export class Item extends Document {
  static documentName = "Item";
  static embedded = { ActiveEffect: "effects" };

  static defineSchema(type) {
    return typed("Item", type, "icons/svg/item-bag.svg");
  }

  get actor() {
    return this.parent;
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static embedded = { ActiveEffect: "effects", Item: "items" };

  static defineSchema(type) {
    return {
      ...typed("Actor", type, "icons/svg/mystery-man.svg"),
      prototypeToken: fields.template({ actorLink: false, disposition: -1 }),
    };
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get itemTypes() {
    const ofType = (type) => [type, this.items.filter((item) => item.type === type)];
    return Object.fromEntries(Object.keys(CONFIG.Item.dataModels).map(ofType));
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  prepareData() {
    this.overrides = {};
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    this.prepareBaseData();
    this.applyActiveEffects("initial");
    this.prepareDerivedData();
    this.applyActiveEffects("final");
  }

  prepareBaseData() {}
  prepareDerivedData() {}

  applyActiveEffects(phase) {
    const changes = this.appliedEffects.flatMap((effect) => effect._changesIn(phase));
    for (const change of changes.sort((a, b) => a.priority - b.priority)) {
      mergeObject(this.overrides, expandObject(change.effect._applyTo(this, change)));
    }
  }

  getRollData() {
    return this.system;
  }

  /** Drafts and previews of tokens count too, until the browser collects them. */
  getDependentTokens({ scenes = game.scenes.contents, linked = false } = {}) {
    if (this.isToken) return [this.token];
    return [scenes]
      .flat()
      .flatMap((scene) => [...scene._ephemeralTokens, ...scene.tokens])
      .filter((token) => token.actorId === this.id && (!linked || token.actorLink));
  }

  _placedTokens(options) {
    return this.getDependentTokens(options).filter((it) => it.parent.tokens.get(it.id) === it);
  }

  getActiveTokens(linked = false, asDocuments = false) {
    if (!canvas.ready) return [];
    const tokens = this._placedTokens({ linked }).filter((token) => token.object);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data = {}, options = {}) {
    const source = {
      name: this.name,
      texture: { src: this.img },
      ...this.toObject().prototypeToken,
    };
    return new CONFIG.Token.documentClass({ ...source, actorId: this.id, ...data }, options);
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const held = getProperty(this.system, attribute);
    const current = isBar ? held.value : held;
    const wanted = isDelta ? current + value : value;
    if (wanted === current) return this;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.clamp(wanted, 0, held.max) }
      : { [`system.${attribute}`]: wanted };
    const entry = { attribute, value, isDelta, isBar };
    return Hooks.call("modifyTokenAttribute", entry, updates, this) ? this.update(updates) : this;
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const status = Object.values(CONFIG.statusEffects).find((each) => each.id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to toggleStatusEffect`);
    const existing = this.effects.filter((effect) =>
      status._id
        ? effect.id === status._id
        : effect.statuses.size === 1 && effect.statuses.has(statusId),
    );
    if (existing.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((effect) => effect.id),
      );
      return false;
    }
    if (active === false) return undefined;
    const Effect = CONFIG.ActiveEffect.documentClass;
    const effect = await Effect.fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return Effect.create(effect, { parent: this, keepId: true });
  }

  /** A base actor's change flows into its unlinked tokens, and no hook tells of it. */
  _refreshDependents() {
    for (const token of this._placedTokens()) token._refreshActor();
  }
}
