import { choice, number, requiredString, schema } from "../../client/common/fields.js";
import { ActiveEffect, V14_CHANGES } from "../../client/documents/active-effect.js";
import { status } from "../../client/game/config.js";
import { request } from "../../client/game/socket.js";

export const staticId = (id) => `dnd5e${id}`.slice(0, 16).padEnd(16, "0");

const INCAPACITATED = { statuses: ["incapacitated"] };

const STATUSES = [
  ["concentrating", "Concentrating", "aura"],
  ["dead", "Dead", "skull"],
  ["sleeping", "Sleeping", "sleep", { statuses: ["incapacitated", "unconscious"] }],
  ["stable", "Stable", "heal"],
  ["bleeding", "Bleeding", "blood"],
  ["blinded", "Blinded", "blind"],
  ["deafened", "Deafened", "deaf"],
  ["exhaustion", "Exhaustion", "downgrade"],
  ["frightened", "Frightened", "terror"],
  ["incapacitated", "Incapacitated", "hazard"],
  ["malnutrition", "Malnutrition", "downgrade"],
  ["paralyzed", "Paralyzed", "paralysis", INCAPACITATED],
  ["petrified", "Petrified", "stoned", INCAPACITATED],
  ["poisoned", "Poisoned", "poison"],
  ["prone", "Prone", "falling"],
  ["restrained", "Restrained", "net"],
  ["stunned", "Stunned", "daze", INCAPACITATED],
  ["unconscious", "Unconscious", "unconscious", { ...INCAPACITATED, riders: ["prone"] }],
];

/** The whole list is replaced, so whatever a module added during `init` is lost. */
export function configureStatusEffects() {
  CONFIG.statusEffects = STATUSES.map((row) => ({
    ...status(row),
    _id: staticId(row[0]),
    ...row[3],
  }));
}

export class ActiveEffect5e extends ActiveEffect {
  get isTemporary() {
    return super.isTemporary || Boolean(this.flags.dnd5e?.isTemporary);
  }

  /** Riders are created after the effect, unawaited, and stay when it goes. */
  async _onCreate(_data, _options, userId) {
    if (userId !== game.userId || !this.active || this.parent.documentName !== "Actor") return;
    await this._addRiders();
  }

  _addRiders() {
    return this.createRiderConditions();
  }

  async createRiderConditions() {
    const options = { parent: this.parent, keepId: true };
    return this.constructor.createDocuments(await this._missingRiders(), options);
  }

  _missingRiders() {
    const riders = CONFIG.statusEffects
      .filter(({ id }) => this.statuses.has(id))
      .flatMap((each) => each.riders ?? [])
      .filter((id) => !this.parent.effects.has(staticId(id)));
    return Promise.all(riders.map((id) => this.constructor.fromStatusEffect(id)));
  }
}

const hasStatusId = ({ _id }) => CONFIG.statusEffects.some((each) => each._id === _id);

/** Version 6 gives conditions a type of their own, and writes riders in a batch. */
export class ActiveEffect5eV6 extends ActiveEffect5e {
  static defineSchema(type) {
    const condition = {
      system: schema({ changes: V14_CHANGES, type: requiredString(), level: number(null) }),
    };
    return {
      ...super.defineSchema(),
      type: choice(["base", "condition"]),
      ...(type === "condition" && condition),
    };
  }

  /** A new effect has no `_id` yet, and so matches any status that lacks one too. */
  static cleanData(given, options = {}) {
    const data = given.toObject?.() ?? given;
    if (options.partial || data.type === "condition" || !hasStatusId(data)) {
      return super.cleanData(data, options);
    }
    const system = { ...data.system, type: data.statuses[0] };
    return super.cleanData({ ...data, type: "condition", system }, options);
  }

  static _fromStatusEffect(statusId, data, options) {
    const condition = { ...data, type: "condition", system: { type: statusId } };
    return super._fromStatusEffect(statusId, condition, options);
  }

  /** The ping stands for the prompt to end concentration, which the system posts first. */
  async _addRiders() {
    if (this.parent.statuses.has("concentrating")) await request({ type: "ping" });
    for (const { data, ...options } of await this.collectRiderConditions()) {
      await this.constructor.createDocuments(data, options);
    }
  }

  async collectRiderConditions() {
    const data = await this._missingRiders();
    return data.length ? [{ data, parent: this.parent, keepId: true }] : [];
  }
}

/** Version 6.0.0 reads each token's conditions as the world loads, tombstones included. */
export function migrateTokenConditions() {
  for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.contents)) {
    for (const effect of token._source.delta.effects) {
      if (effect.type === "condition" || !hasStatusId(effect)) continue;
      Object.assign(effect, { type: "condition", system: { type: effect.statuses[0] } });
    }
  }
}

export function updateBloodied(actor) {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return;
  const _id = staticId("bloodied");
  if (value > effectiveMax / 2) return actor.effects.get(_id)?.delete();
  if (actor.effects.has(_id)) return;
  const data = { _id, name: "Bloodied", img: "icons/svg/degen.svg", statuses: ["bloodied"] };
  const flags = { dnd5e: { isTemporary: true } };
  return ActiveEffect5e.create({ ...data, flags }, { parent: actor, keepId: true });
}
