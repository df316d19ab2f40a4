/** Makes an actor match its picture, touching only what Bleedout made. */
import type { Picture } from "./adapter";
import { conditionEffect, isSameWound, shownBy, WOUND_ID, woundEffect } from "./effects";
import { type Changes, OURS, read, writable } from "./foundry";
import type { GameSystem } from "./game-system";
import { BUFF_ID, buffItem, penaltyChanges } from "./penalty";
import { poolChanges } from "./pools";
import { HELPLESS } from "./statuses";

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
async function finish(writes: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

export class Painter {
  /** For each actor, the conditions that the system would not keep. Trying again would loop. */
  readonly #refused = new Map<string, Set<string>>();

  constructor(
    private readonly system: GameSystem,
    private readonly statuses: Map<string, string>,
  ) {}

  refuse(actor: Actor, condition: string): void {
    this.#refused.set(actor.uuid, new Set(this.#refused.get(actor.uuid)).add(condition));
  }

  isHelpless(actor: Actor): boolean {
    return HELPLESS.some((status) => this.#hasFromOthers(actor, status));
  }

  shows(actor: Actor, condition: string): boolean {
    const status = this.#status(condition);
    const { switches } = this.system;
    return switches?.holds(status) ? switches.isOn(actor, status) : actor.statuses.has(status);
  }

  async paint(actor: Actor, picture: Picture): Promise<string[]> {
    const refused = this.#refused.get(actor.uuid);
    const wanted = picture.conditions.filter(
      (condition) =>
        !refused?.has(condition) && !this.system.isImmune?.(actor, this.#status(condition)),
    );
    const { switches, savesTotals } = this.system;
    const switched = (condition: string) => switches?.holds(this.#status(condition));

    const buff = this.#writeBuff(actor, picture.penalty);
    const update = async (): Promise<unknown> => {
      const recompute = savesTotals && buff !== undefined;
      if (recompute) await buff;
      const statuses = wanted.filter(switched).map((condition) => this.#status(condition));
      const changes = {
        ...this.#poolChanges(actor, picture),
        ...switches?.changes(actor, statuses),
      };
      const write = recompute || Object.keys(changes).length > 0 ? "actor" : "flags";
      if (write === "flags" && Object.keys(picture.extra).length === 0) return;
      return writable(actor).update({ ...picture.extra, ...changes }, this.options(write));
    };
    const asEffects = wanted.filter((condition) => !switched(condition));
    await finish([
      update(),
      this.#writeEffects(actor, asEffects, picture),
      ...(buff ? [buff] : []),
    ]);

    const missing = picture.conditions.filter((condition) => !this.shows(actor, condition));
    if (missing.length > 0) this.#refused.set(actor.uuid, new Set(missing));
    else this.#refused.delete(actor.uuid);
    return missing;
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

  #poolChanges(actor: Actor, { pools }: Picture): Changes {
    if (!pools) return {};
    const hp = Math.max(pools.hp, this.system.lowestHp(actor));
    return poolChanges(actor, this.system.poolPaths(), hp, pools.temp);
  }

  #woundEffect(actor: Actor, { wound, penalty }: Picture): Changes | undefined {
    const icon = WOUND_ICONS[wound ?? ""];
    if (!icon) return undefined;
    return woundEffect(icon, penalty, penaltyChanges(actor, this.system.penalty, penalty));
  }

  async #writeEffects(actor: Actor, conditions: string[], picture: Picture): Promise<void> {
    const wound = this.#woundEffect(actor, picture);
    const wanted = wound ? [...conditions, "wound"] : conditions;
    const kept = new Map<string, ActiveEffect>();
    const unwanted: string[] = [];
    for (const effect of actor.effects) {
      const shown = shownBy(effect);
      if (shown && wanted.includes(shown) && !kept.has(shown)) kept.set(shown, effect);
      else if (shown && effect.id) unwanted.push(effect.id);
    }

    const changed: Changes[] = conditions.flatMap((condition) => {
      const effect = kept.get(condition);
      return effect?.disabled ? [{ _id: effect.id, disabled: false }] : [];
    });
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
    if (unwanted.length > 0) {
      writes.push(target.deleteEmbeddedDocuments("ActiveEffect", unwanted, options()));
    }
    if (changed.length > 0) {
      writes.push(target.updateEmbeddedDocuments("ActiveEffect", changed, options()));
    }
    if (added.length > 0) {
      const keepingIds = { ...options(), keepId: true };
      writes.push(target.createEmbeddedDocuments("ActiveEffect", added, keepingIds));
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
