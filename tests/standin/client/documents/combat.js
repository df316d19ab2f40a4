import * as fields from "../common/fields.js";
import { Hooks } from "../common/hooks.js";
import { Document, OWNERSHIP } from "./document.js";

export class Combatant extends Document {
  static documentName = "Combatant";

  static defineSchema() {
    return {
      actorId: fields.id(),
      tokenId: fields.id(),
      sceneId: fields.id(),
      initiative: fields.number(null),
      hidden: fields.boolean(),
      defeated: fields.boolean(),
    };
  }

  /**
   * Whoever has the turn keeps it when the order changes, unless the caller names a `combatTurn`
   * (foundryvtt/foundryvtt#12990). If they leave, it passes to the next (#12009).
   */
  static async _preOperation(action, entries, options) {
    const combat = options.parent;
    if (!combat.combatant || options.combatTurn !== undefined) return;
    const roster = new Map(combat.turns.map(({ id, initiative }) => [id, { id, initiative }]));
    for (const { _id, initiative } of entries) {
      const id = _id ?? "~".repeat(roster.size);
      if (action === "delete") roster.delete(id);
      else if (action === "create" || initiative !== undefined) roster.set(id, { id, initiative });
    }
    const order = [...roster.values()].sort(combat._sortCombatants).map(({ id }) => id);
    const keeper = combat.turns.slice(combat.turn).find(({ id }) => roster.has(id));
    const turn = keeper ? order.indexOf(keeper.id) : 0;
    options[standin.quirks.reorder_updates_combat ? "laterTurn" : "combatTurn"] = turn;
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get name() {
    return this.token?.name ?? this.actor?.name ?? "Unknown";
  }

  get isNPC() {
    return !this.actor?.hasPlayerOwner;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };

  static defineSchema() {
    return {
      scene: fields.id(),
      active: fields.boolean(),
      round: fields.number(0, { min: 0 }),
      turn: fields.number(null, { min: 0 }),
    };
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  get settings() {
    return game.settings.get("core", "combatTrackerConfig");
  }

  _initializeField(key, value) {
    this[key] = key === "scene" ? (game.scenes.get(value) ?? null) : value;
  }

  prepareData() {
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    if (this.turn !== null)
      this.turn = Math.clamp(this.turn, 0, Math.max(this.turns.length - 1, 0));
    const { id = null, tokenId = null } = this.combatant ?? {};
    this.previous = this.current ?? { round: null, turn: null, combatantId: null, tokenId: null };
    this.current = { round: this.round, turn: this.turn, combatantId: id, tokenId };
  }

  _sortCombatants(a, b) {
    const byId = a.id.toLowerCase() > b.id.toLowerCase() ? 1 : -1;
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || byId;
  }

  getCombatantsByToken(token) {
    return this.combatants.filter((each) => each.tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter((each) => each.actorId === (actor.id ?? actor));
  }

  getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
    return rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
  }

  async startCombat() {
    const position = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, position);
    await this.update(position);
    return this;
  }

  async nextTurn() {
    const turn = this.started ? this._firstAbleFrom((this.turn ?? -1) + 1) : -1;
    return turn < 0 ? this.nextRound() : this._moveTo("combatTurn", this.round, turn, 1);
  }

  async nextRound() {
    return this._moveTo("combatRound", this.round + 1, Math.max(this._firstAbleFrom(0), 0), 1);
  }

  async previousTurn() {
    if (!this.turn) return this.previousRound();
    return this._moveTo("combatTurn", this.round, this.turn - 1, -1);
  }

  async previousRound() {
    if (!this.started) return this;
    const turn = this.round === 1 ? null : Math.max(this.turns.length - 1, 0);
    return this._moveTo("combatRound", this.round - 1, turn, -1);
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  _firstAbleFrom(start) {
    const { skipDefeated } = this.settings;
    return this.turns.findIndex(
      (each, turn) => turn >= start && !(skipDefeated && each.isDefeated),
    );
  }

  async _moveTo(hook, round, turn, direction) {
    const timed = direction > 0 || standin.quirks.rewind_moves_time;
    const delta = timed ? this.getTimeDelta(this.round, this.turn, round, turn) : 0;
    const [position, options] = [
      { round, turn },
      { direction, worldTime: { delta } },
    ];
    Hooks.callAll(hook, this, position, options);
    await this.update(position, options);
    return this;
  }

  _onUpdate(_changes, options) {
    this._tellOfTurnChange(options, ["round", "turn", "combatantId"]);
  }

  /** The turns are sorted again only after the combatants' own hooks have fired. */
  _onDescendantsChanged(_action, _kind, _documents, options, userId) {
    this._source.turn = options.combatTurn ?? this._source.turn;
    this._initialize();
    if (options.laterTurn === undefined) this._tellOfTurnChange(options, ["combatantId"]);
    else if (userId === game.userId)
      this.update({ turn: options.laterTurn }, { turnEvents: false });
  }

  _tellOfTurnChange({ turnEvents }, keys) {
    const { previous, current } = this;
    if (
      this.started &&
      turnEvents !== false &&
      keys.some((key) => previous[key] !== current[key])
    ) {
      queueMicrotask(() => Hooks.callAll("combatTurnChange", this, previous, current));
    }
  }
}
