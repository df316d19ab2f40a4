import { countsNamed, editedCounts } from "../actors/counts";
import { writeFlags } from "../actors/flags";
import { addressesOf, creatureIdOf, ownPoolOf } from "../actors/identity";
import { isProbe, SEEN, seenOn } from "../actors/probe";
import { fateOf } from "../actors/rights";
import { storedManifest, worldState } from "../actors/settings";
import { isTracked, readPools, shownHp } from "../actors/sheet";
import type { SystemRules } from "../client/protocol";
import {
  discard,
  isOurs,
  listen,
  read,
  replacesWhole,
  type UpdateData,
  wrap,
} from "../foundry/api";
import { hitsLeftOn } from "../outbox/outbox";
import { stepsFollowing } from "../outbox/steps";
import { mirroredDamagePaths } from "../sheets/ability-damage";
import { type Cause, changeBetween, type Happening } from "../sheets/happenings";
import { poolsAfter } from "../sheets/pools";
import { conditionOf } from "../sheets/statuses";
import { gameSystem } from "../systems";
import type { BarPath, Capture } from "../systems/game-system";
import { carriedOver } from "./carried-over";
import type { Exertion } from "./exertion";
import type { Recorder } from "./recorder";

const CAUSE = "flags.bleedout.cause";

/** Works out what the game system's updates mean, and has the recorder save that. */
export class HitCapture implements Capture {
  readonly pools = readPools;
  readonly shownHp = shownHp;
  /** For each actor, the causes whose updates are on their way, oldest first. */
  readonly #expected = new Map<string, Cause[]>();

  constructor(
    private readonly recorder: Recorder,
    private readonly exertion: Exertion,
  ) {}

  isTracked(actor: Actor | null | undefined): actor is Actor {
    return !!actor && (isProbe(actor) || isTracked(actor));
  }

  overrules(actor: Actor): boolean {
    return this.isTracked(actor) && !worldState().paused;
  }

  systemRules(): SystemRules {
    return worldState().systemRules ?? { rest_heals: false, save_dc: null };
  }

  mayRule(actor: Actor, status: string): boolean {
    if (!fateOf(storedManifest(), conditionOf(status))) return false;
    return game.user.isGM && this.isTracked(actor) && readPools(actor) !== null;
  }

  watchUpdates(ignores?: (options: object) => boolean): void {
    listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
      if (isOurs(options) || replacesWhole(options) || ignores?.(options)) return;
      this.observe(actor, changes);
    });
  }

  /** Foundry's own hook will not do: some systems never call it, and some clamp the value first. */
  watchBar(prototype: object, pathOf?: BarPath): void {
    wrap<Actor, [string, number, boolean?, boolean?]>(
      prototype,
      "modifyTokenAttribute",
      (actor, original, ...args) => {
        const [attribute, value, isDelta, isBar = true] = args;
        const act = () => original(...args);
        const barPath = pathOf?.(actor, attribute) ?? `system.${attribute}.value`;
        if ((isBar ? barPath : `system.${attribute}`) !== gameSystem().poolPaths().hp) return act();
        if (!isDelta) return this.during([actor], { how: "typed" }, act);
        const loss = Math.trunc(-value);
        return this.during([actor], { how: "dealt", loss }, act, () => {
          const atFloor = (readPools(actor)?.hp ?? 1) <= 0;
          return atFloor && loss > 0 && this.record(actor, { kind: "blow", amount: loss });
        });
      },
    );
  }

  observe(actor: Actor, changes: object, fallback?: Cause): void {
    const cause = this.#takeCause(actor, changes) ?? fallback;
    const before = this.isTracked(actor) && readPools(actor);
    if (!before) return;
    const system = gameSystem();
    const paths = system.poolPaths();
    if (cause?.how === "rest" && !this.systemRules().rest_heals) discard(changes, paths.hp);
    if (cause?.how === "rest") for (const path of mirroredDamagePaths()) discard(changes, path);
    const plain = poolsAfter(before, changes, paths);
    const after = system.poolsAfter?.(actor, changes, plain) ?? plain;
    // What a rest or a save does to hit points and counts is for the ruleset to say.
    const isRuled = cause?.how === "rest" || cause?.how === "save";
    const meant = isRuled && after.hp > before.hp ? { ...after, hp: before.hp } : after;
    const change = changeBetween(before, meant, system.hpFollowsMax, cause);
    if (cause?.how === "rest") change.happenings.push({ kind: "slept", ...cause.sleep });
    if (cause?.roll) change.happenings.push({ kind: "saved", ...cause.roll });
    const counts = isRuled ? countsNamed(actor, cause.spares ?? []) : editedCounts(actor, changes);
    if (counts) change.happenings.push({ kind: "counted", counts });
    if (change.happenings.length === 0) return;
    const content = {
      ...change,
      ...(cause?.how === "copied" && { inCombat: false }),
      ...(cause?.source && { source: cause.source }),
    };
    if (!isProbe(actor)) this.recorder.attach(actor, changes, content);
    else foundry.utils.setProperty(changes, SEEN, [...seenOn(actor), ...change.happenings]);
  }

  explain(changes: object, cause: Cause): void {
    foundry.utils.setProperty(changes, CAUSE, cause);
  }

  causeOf(changes: object): Cause | undefined {
    return read<Cause>(changes, CAUSE);
  }

  async during<T>(
    actors: Actor[],
    cause: Cause | ((actor: Actor) => Cause),
    act: () => Promise<T>,
    missed?: () => unknown,
  ) {
    const causes = actors.map((actor) => ({
      actor,
      own: typeof cause === "function" ? cause(actor) : { ...cause },
    }));
    for (const { actor, own } of causes) {
      this.#expected.set(actor.uuid, [...(this.#expected.get(actor.uuid) ?? []), own]);
    }
    try {
      const result = await act();
      for (const { actor, own } of causes) if (this.#withdraw(actor, own)) await missed?.();
      return result;
    } finally {
      for (const { actor, own } of causes) this.#withdraw(actor, own);
    }
  }

  expected(actor: Actor): Cause | undefined {
    return this.#expected.get(actor.uuid)?.[0];
  }

  async record(actor: Actor | null | undefined, ...happenings: Happening[]): Promise<void> {
    if (!actor || happenings.length === 0) return;
    if (!isProbe(actor)) await this.recorder.save(actor, { happenings });
    else await writeFlags(actor, { [SEEN]: [...seenOn(actor), ...happenings] });
  }

  async mayAct(actor: Actor | null | undefined): Promise<boolean> {
    return !actor || !this.overrules(actor) || this.exertion.settle(actor);
  }

  /** Most attacks pass between the unhurt, and are not worth a write. */
  acted(actor: Actor | null | undefined, exerted: boolean, targets: Actor[] = []): void {
    const manifest = storedManifest();
    const matters = (kind: "exerted" | "attacked", subjects: Actor[]) =>
      (!manifest || stepsFollowing(manifest, kind).length > 0) &&
      subjects.some((subject) => this.recorder.mayBeHurt(subject));
    const tracked = targets.filter(isTracked);
    const happenings: Happening[] = [];
    const isUnsettled = actor && exerted && !this.exertion.wasSettled(actor);
    if (isUnsettled && matters("exerted", [actor])) happenings.push({ kind: "exerted" });
    if (matters("attacked", tracked)) {
      happenings.push({ kind: "attacked", targets: tracked.map(creatureIdOf) });
    }
    void this.record(actor, ...happenings);
  }

  handOver(actor: Actor, successor: object): UpdateData {
    return this.recorder.handOver(actor, successor);
  }

  async leaveOwnPool(shape: Actor, changeBack: () => Promise<Actor | undefined>): Promise<void> {
    const addresses = addressesOf(shape);
    const carries = this.overrules(shape) && ownPoolOf(shape);
    const trueForm = await changeBack();
    if (!carries || !trueForm) return;
    const hits = carriedOver(hitsLeftOn(shape, addresses));
    for (const [id, { actor, happenings, steps, helpless, inCombat }] of hits) {
      const content = { shape: actor, happenings, steps, helpless, inCombat };
      await this.recorder.save(trueForm, content, id);
    }
    // A GM who was away knows the new token for the same creature only by a hit that waits on it.
    if (trueForm.isToken && hits.length === 0) await this.recorder.save(trueForm, {});
  }

  #withdraw(actor: Actor, cause: Cause): boolean {
    const causes = this.#expected.get(actor.uuid) ?? [];
    const others = causes.filter((other) => other !== cause);
    if (others.length > 0) this.#expected.set(actor.uuid, others);
    else this.#expected.delete(actor.uuid);
    return others.length < causes.length;
  }

  #takeCause(actor: Actor, changes: object): Cause | undefined {
    const explained = this.causeOf(changes);
    if (explained) discard(changes, CAUSE);
    // A system with nothing to change may still send its empty update.
    const aboutOtherThings = "flags" in changes && !("system" in changes);
    const cause = aboutOtherThings ? undefined : this.expected(actor);
    if (cause) this.#withdraw(actor, cause);
    return explained ?? cause;
  }
}
