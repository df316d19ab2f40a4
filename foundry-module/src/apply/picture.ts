/** Makes an actor match its picture, touching only what Bleedout made. */

import { type Changes, deletion, OURS, read, writable } from "../foundry/api";
import { conditionEffect, isSameWound, shownBy, WOUND_ID, woundEffect } from "../sheets/effects";
import { BUFF_ID, buffItem, penaltyChanges } from "../sheets/modifier";
import { poolChanges, readPools } from "../sheets/pools";
import { HELPLESS } from "../sheets/statuses";
import type { Picture } from "../systems/adapter";
import type { GameSystem } from "../systems/game-system";
import { Refusals } from "./refusals";

/** The icon for each wound level that has one. The dying and the dead have a condition's too. */
const WOUND_ICONS: Record<string, string> = {
  minor: "minor",
  light: "light",
  moderate: "moderate",
  serious: "serious",
  critical: "critical",
  dying: "critical",
};

/** Like `Promise.all`, but no write is still under way when it fails. */
async function finish(writes: (Promise<unknown> | undefined)[]): Promise<void> {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

export function shownHp(system: GameSystem, actor: Actor, hp: number): number {
  return Math.max(hp, system.lowestHp(actor));
}

export class Painter {
  readonly refusals = new Refusals();

  constructor(
    private readonly system: GameSystem,
    private readonly statuses: Map<string, string>,
  ) {}

  isHelpless(actor: Actor): boolean {
    return HELPLESS.some((status) => this.#hasFromOthers(actor, status));
  }

  #shows(actor: Actor, condition: string): boolean {
    const status = this.#status(condition);
    const { switches } = this.system;
    return switches?.holds(status) ? switches.isOn(actor, status) : actor.statuses.has(status);
  }

  async paint(actor: Actor, picture: Picture): Promise<string[]> {
    this.refusals.beginPainting(actor);
    const wanted = picture.conditions.filter(
      (condition) =>
        !this.refusals.has(actor, condition) &&
        !this.system.isImmune?.(actor, this.#status(condition)),
    );
    const isSwitch = (condition: string) => this.system.switches?.holds(this.#status(condition));
    const asEffects = wanted.filter((condition) => !isSwitch(condition));
    const effects = this.#writeEffects(actor, asEffects, picture);
    const buff = this.#writeBuff(actor, picture.penalty);
    const sheet = this.#writeActor(actor, wanted.filter(isSwitch), picture, effects, buff);
    await finish([effects, buff, sheet]);

    return this.refusals.endPainting(actor, this.missing(actor, picture.conditions));
  }

  missing(actor: Actor, conditions: string[]): string[] {
    return conditions.filter((condition) => !this.#shows(actor, condition));
  }

  /** Leaves a condition as it is, and no longer ours to take off. */
  async disown(actor: Actor, condition: string): Promise<void> {
    const { switches } = this.system;
    const status = this.#status(condition);
    if (switches?.ours(actor).includes(status)) {
      await writable(actor).update(switches.disown(actor, status), this.options("flags"));
    }
    const updates = actor.effects
      .filter((effect) => shownBy(effect) === condition)
      .map(({ id }) => ({ _id: id, ...deletion("flags", "bleedout") }));
    if (updates.length === 0) return;
    await writable(actor).updateEmbeddedDocuments(
      "ActiveEffect",
      updates,
      this.options("embedded"),
    );
  }

  options(write: "actor" | "flags" | "embedded"): object {
    return { ...OURS, ...this.system.writeOptions?.(write) };
  }

  #status(condition: string): string {
    return this.statuses.get(condition) ?? condition;
  }

  #hasFromOthers(actor: Actor, status: string): boolean {
    const { switches } = this.system;
    if (switches?.holds(status)) {
      return switches.isOn(actor, status) && !switches.ours(actor).includes(status);
    }
    const others = actor.appliedEffects.filter((effect) => !shownBy(effect));
    return actor.statuses.has(status) && others.some((effect) => effect.statuses.has(status));
  }

  /** Goes last: Foundry's server takes writes in turn, and the table is waiting for the icons. */
  async #writeActor(
    actor: Actor,
    conditions: string[],
    { pools, extra }: Picture,
    effects: Promise<unknown>,
    buff?: Promise<unknown>,
  ): Promise<void> {
    const { system } = this;
    const paths = system.poolPaths();
    const sheet = () => JSON.stringify(readPools(actor, paths));
    const before = sheet();
    const recomputes = system.savesTotals && buff !== undefined;
    await Promise.allSettled([effects, buff]);

    // A hit that landed during that wait is newer than the picture.
    const isCurrent = pools && sheet() === before;
    const hp =
      isCurrent && poolChanges(actor, system, shownHp(system, actor, pools.hp), pools.temp);
    const statuses = conditions.map((condition) => this.#status(condition));
    const changes = { ...hp, ...system.switches?.changes(actor, statuses) };
    const write = recomputes || Object.keys(changes).length > 0 ? "actor" : "flags";
    if (write === "flags" && Object.keys(extra).length === 0) return;
    await writable(actor).update({ ...extra, ...changes }, this.options(write));
  }

  #woundEffect(actor: Actor, { wound, penalty }: Picture): Changes | undefined {
    const icon = WOUND_ICONS[wound ?? ""];
    if (!icon || this.refusals.has(actor, "wound")) return undefined;
    return woundEffect(icon, penalty, penaltyChanges(actor, this.system.penalty, penalty));
  }

  async #writeEffects(actor: Actor, conditions: string[], picture: Picture): Promise<void> {
    const wound = this.#woundEffect(actor, picture);
    const wanted = wound ? [...conditions, "wound"] : conditions;
    const kept = new Map<string, ActiveEffect>();
    const unwanted: string[] = [];
    const changed: Changes[] = [];
    for (const effect of actor.effects) {
      const shown = shownBy(effect);
      if (!shown || !effect.id) continue;
      if (wanted.includes(shown) && !kept.has(shown)) kept.set(shown, effect);
      else if (!this.system.mustKeep?.(actor, effect)) unwanted.push(effect.id);
      else if (!effect.disabled) changed.push({ _id: effect.id, disabled: true });
    }

    for (const effect of conditions.map((condition) => kept.get(condition))) {
      if (effect?.disabled) changed.push({ _id: effect.id, disabled: false });
    }
    const added = await Promise.all(
      conditions
        .filter((it) => !kept.has(it) && !this.#hasFromOthers(actor, this.#status(it)))
        .map((it) => conditionEffect(actor, it, this.#status(it))),
    );
    const oldWound = actor.effects.get(WOUND_ID);
    if (wound && !oldWound) added.unshift(wound);
    else if (wound && oldWound && !isSameWound(oldWound, wound)) changed.push(wound);

    const target = writable(actor);
    const options = () => this.options("embedded");
    const writes: Promise<unknown>[] = [];
    if (added.length > 0) {
      const keepingIds = { ...options(), keepId: true };
      writes.push(target.createEmbeddedDocuments("ActiveEffect", added, keepingIds));
    }
    if (unwanted.length > 0) {
      writes.push(target.deleteEmbeddedDocuments("ActiveEffect", unwanted, options()));
    }
    if (changed.length > 0) {
      writes.push(target.updateEmbeddedDocuments("ActiveEffect", changed, options()));
    }
    await finish(writes);
  }

  /** Undefined when there is nothing to write. */
  #writeBuff(actor: Actor, penalty: number): Promise<unknown> | undefined {
    if (this.system.penalty.by !== "buff") return undefined;
    const old = actor.items.get(BUFF_ID);
    const target = writable(actor);
    const options = this.options("embedded");
    if (penalty === 0) return old && target.deleteEmbeddedDocuments("Item", [BUFF_ID], options);
    const buff = buffItem(penalty, this.system.penalty.system(penalty));
    if (!old) return target.createEmbeddedDocuments("Item", [buff], { ...options, keepId: true });
    if (read(old, "system.active") && read(old, "flags.bleedout.penalty") === penalty) return;
    return target.updateEmbeddedDocuments("Item", [buff], options);
  }
}
