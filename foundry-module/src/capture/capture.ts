/** Sees what happens to hit points on the client that changes them, and tells the witness. */

import { discard, isOurs, listen, read, replacesWhole, wrap } from "../foundry/api";
import { type Cause, changeBetween } from "../sheets/happenings";
import { poolsAfter, readPools } from "../sheets/pools";
import type { Happening, Pools, Witness } from "../systems/adapter";
import type { GameSystem } from "../systems/game-system";

const STAMP = "flags.bleedout.cause";

export class Capture {
  /** For each actor, the causes whose updates are on their way, oldest first. */
  readonly #expected = new Map<string, Cause[]>();

  constructor(
    private readonly system: GameSystem,
    private readonly witness: Witness,
    private readonly isPaused: () => boolean,
  ) {}

  minds(actor: Actor | null | undefined): actor is Actor {
    return !!actor && this.witness.minds(actor);
  }

  /** Whether our rules of rest and death replace the system's for this actor just now. */
  overrules(actor: Actor): boolean {
    return this.minds(actor) && !this.isPaused();
  }

  pools(actor: Actor): Pools | null {
    return readPools(actor, this.system.poolPaths());
  }

  async record(actor: Actor | null | undefined, ...happenings: Happening[]): Promise<void> {
    if (happenings.length > 0 && this.minds(actor)) await this.witness.record(actor, happenings);
  }

  handOver(actor: Actor, successor: object): Record<string, unknown> {
    return this.witness.handOver(actor, successor);
  }

  /** An action was confirmed: its exertion, if it counts as one, and its attack roll's targets. */
  acted(actor: Actor | null | undefined, exerted: boolean, targets: Actor[] = []): void {
    const happenings: Happening[] = exerted ? [{ kind: "exerted" }] : [];
    const uuids = targets.filter((target) => this.minds(target)).map(({ uuid }) => uuid);
    if (uuids.length > 0) happenings.push({ kind: "attacked", targets: uuids });
    void this.record(actor, ...happenings);
  }

  /** Sends a cause along with an update that the system lets us edit. It is never saved. */
  stamp(changes: object, cause: Cause): void {
    foundry.utils.setProperty(changes, STAMP, cause);
  }

  /** The cause that `stamp` sent along, until the update is observed. */
  causeOf(changes: object): Cause | undefined {
    return read<Cause>(changes, STAMP);
  }

  /**
   * Takes each actor's next update of hit points during `act` to have this cause. `missed` runs
   * if one got none.
   */
  async during<Result>(
    actors: Actor[],
    cause: Cause,
    act: () => Promise<Result>,
    missed?: () => unknown,
  ): Promise<Result> {
    const causes = actors.map((actor) => ({ actor, own: { ...cause } }));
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

  /** The cause that the actor's next update of hit points will take. */
  expected(actor: Actor): Cause | undefined {
    return this.#expected.get(actor.uuid)?.[0];
  }

  #withdraw(actor: Actor, cause: Cause): boolean {
    const causes = this.#expected.get(actor.uuid) ?? [];
    const others = causes.filter((other) => other !== cause);
    if (others.length > 0) this.#expected.set(actor.uuid, others);
    else this.#expected.delete(actor.uuid);
    return others.length < causes.length;
  }

  #takeCause(actor: Actor, changes: object): Cause | undefined {
    const stamped = this.causeOf(changes);
    if (stamped) discard(changes, STAMP);
    // A system with nothing to change may still send its empty update.
    const aboutOtherThings = "flags" in changes && !("system" in changes);
    const cause = aboutOtherThings ? undefined : this.expected(actor);
    if (cause) this.#withdraw(actor, cause);
    return stamped ?? cause;
  }

  /** Adds what these changes mean to the changes themselves, which must be nested. */
  observe(actor: Actor, changes: object, fallback?: Cause): void {
    const cause = this.#takeCause(actor, changes) ?? fallback;
    const before = this.minds(actor) && this.pools(actor);
    if (!before) return;
    const paths = this.system.poolPaths();
    if (cause?.how === "rest") discard(changes, paths.hp);
    const plain = poolsAfter(before, changes, paths);
    const after = this.system.poolsAfter?.(actor, changes, plain) ?? plain;
    const change = changeBetween(before, after, this.system.hpFollowsMax, cause);
    if (cause?.how === "rest") change.happenings.push({ kind: "slept" });
    if (change.happenings.length > 0) this.witness.attach(actor, changes, change);
  }

  /** Observes every update but ours, and those whose options `ignores` picks out. */
  watchUpdates(ignores: (options: object) => boolean = () => false): void {
    listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
      if (isOurs(options) || replacesWhole(options) || ignores(options)) return;
      this.observe(actor, changes);
    });
  }

  /**
   * Learns what was typed on a token's bar before the system clamps it. Foundry's own hook will not
   * do: some systems never call it, and some call it with the overflow already lost.
   */
  watchBar(prototype: object, pathOf = barPath): void {
    wrap<Actor, [string, number, boolean?, boolean?]>(
      prototype,
      "modifyTokenAttribute",
      (actor, original, ...args) => {
        const [attribute, value, isDelta, isBar = true] = args;
        const act = () => original(...args);
        if (pathOf(actor, attribute, isBar) !== this.system.poolPaths().hp) return act();
        if (!isDelta) return this.during([actor], { how: "typed" }, act);
        const loss = Math.trunc(-value);
        return this.during([actor], { how: "dealt", loss }, act, () => {
          const atFloor = (this.pools(actor)?.hp ?? 1) <= 0;
          return atFloor && loss > 0 && this.record(actor, { kind: "blow", amount: loss });
        });
      },
    );
  }
}

export function barPath(_actor: Actor, attribute: string, isBar: boolean): string {
  return `system.${attribute}${isBar ? ".value" : ""}`;
}
