import * as fields from "../common/fields.js";
import { applyChanges, deepClone, getProperty } from "../common/objects.js";
import { Document, OWNERSHIP } from "./document.js";

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = { Token: "tokens" };

  _ephemeralTokens = [];

  static defineSchema() {
    return { name: fields.requiredString(), active: fields.boolean() };
  }

  get isView() {
    return canvas.scene === this;
  }

  async view() {
    canvas.draw(this);
    return this;
  }
}

function withDelta(base, delta) {
  const { _id, items, effects, ...overrides } = delta;
  const source = applyChanges(deepClone(base), overrides);
  for (const [name, own] of Object.entries({ items, effects })) {
    const inherited = source[name].filter((each) => !own.some((mine) => mine._id === each._id));
    source[name] = [...inherited, ...deepClone(own).filter((each) => !each._tombstone)];
  }
  return source;
}

const synthetic = new WeakMap();

export class TokenDocument extends Document {
  static documentName = "Token";

  constructor(data, context = {}) {
    super(data, context);
    if (!context.stored) this.parent?._ephemeralTokens.push(this);
  }

  static defineSchema() {
    const bar = (attribute) => fields.schema({ attribute: fields.anything(attribute) });
    return {
      name: fields.string(),
      actorId: fields.id(),
      actorLink: fields.boolean(),
      delta: fields.template({ _id: null, system: {}, flags: {}, items: [], effects: [] }),
      x: fields.number(),
      y: fields.number(),
      texture: fields.schema({ src: fields.image("icons/svg/mystery-man.svg") }),
      hidden: fields.boolean(),
      disposition: fields.number(-1),
      displayName: fields.number(0),
      displayBars: fields.number(0),
      bar1: bar(game.system.primaryTokenAttribute),
      bar2: bar(null),
    };
  }

  get baseActor() {
    return game.actors.get(this.actorId);
  }

  /** For tests. Foundry builds an unlinked token's actor, which is slow, only when asked for it. */
  get _hasBuiltActor() {
    return synthetic.has(this);
  }

  get isLinked() {
    return this.actorLink;
  }

  get actor() {
    if (this.actorLink) return this.baseActor ?? null;
    if (!synthetic.has(this) && this.baseActor) {
      const source = withDelta(this.baseActor._source, this._source.delta);
      synthetic.set(this, new CONFIG.Actor.documentClass(source, { parent: this, stored: true }));
    }
    return synthetic.get(this) ?? null;
  }

  get object() {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }

  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  getEmbeddedDocument(kind, id) {
    return kind === "Actor" && !this.actorLink && this.actorId === id ? this.actor : undefined;
  }

  static getTrackedAttributeChoices({ bar, value }) {
    const listed = (group, paths) =>
      paths.map((path) => ({ group, value: path.join("."), label: path.join(".") }));
    return [...listed("Attribute Bars", bar), ...listed("Single Values", value)];
  }

  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative ?? this[barName]?.attribute;
    if (!attribute) return null;
    const held = getProperty(this.actor?.system, attribute);
    if (Number.isNumeric(held))
      return { type: "value", attribute, value: Number(held), editable: true };
    if (held?.value === undefined || held.max === undefined) return null;
    const [value, max] = [held.value, held.max].map((each) => Number.parseInt(each || 0, 10));
    return { type: "bar", attribute, value, max, editable: true };
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  prepareData() {
    this._refreshActor();
  }

  _takeDelta(delta) {
    this._source.delta = delta;
    this._initialize();
  }

  _refreshActor() {
    const actor = synthetic.get(this);
    if (!actor) return;
    if (!this.baseActor || this.actorLink) {
      synthetic.delete(this);
      return;
    }
    actor._source = withDelta(this.baseActor._source, this._source.delta);
    actor._initialize();
  }

  /** A combatant follows the token that replaces its own, and its combat then has no one scene. */
  async _onDelete({ replacements }, userId) {
    if (userId !== game.userId) return;
    const successor = replacements?.[this.id] && fromUuidSync(replacements[this.id]);
    for (const combat of game.combats) {
      const ids = combat.getCombatantsByToken(this).map((combatant) => combatant.id);
      if (!successor) {
        combat.deleteEmbeddedDocuments("Combatant", ids);
        continue;
      }
      const place = { tokenId: successor.id, sceneId: successor.parent.id };
      const updates = ids.map((_id) => ({ _id, ...place }));
      await combat.updateEmbeddedDocuments("Combatant", updates);
      if (ids.length && successor.parent !== this.parent) await combat.update({ scene: null });
    }
  }
}
