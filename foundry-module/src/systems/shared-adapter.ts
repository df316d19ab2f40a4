/** The adapter for any game system, made of the shared parts. */

import { alsoProbes, isProbe } from "../actors/probe";
import { Painter, shownHp } from "../apply/picture";
import { Capture } from "../capture/capture";
import { watchDeaths, watchRemovals } from "../capture/toggles";
import type { RulesetName } from "../client/types";
import { type Changes, deletion, read, writable } from "../foundry/api";
import { watchClicks } from "../foundry/clicks";
import { readPools } from "../sheets/pools";
import { chooseStatuses } from "../sheets/statuses";
import { sheetOf } from "../sheets/values";
import type {
  Picture,
  Pools,
  Shape,
  SheetReading,
  SystemAdapter,
  Toggle,
  Witness,
} from "./adapter";
import type { GameSystem } from "./game-system";

export const BLANK: Picture = { conditions: [], wound: null, penalty: 0, extra: {} };

export class SharedAdapter implements SystemAdapter {
  readonly #statuses = new Map<string, string>();
  readonly #toggleListeners: ((toggle: Toggle) => void)[] = [];
  readonly #painter: Painter;

  constructor(
    readonly system: GameSystem,
    private readonly isPaused: () => boolean,
  ) {
    this.#painter = new Painter(system, this.#statuses);
  }

  get hpFollowsMax(): boolean {
    return this.system.hpFollowsMax;
  }

  isCreature(actor: Actor): boolean {
    return !isProbe(actor) && this.system.isCreature(actor);
  }

  readSheet(actor: Actor, ruleset: RulesetName): SheetReading {
    return sheetOf(actor, this.system, ruleset);
  }

  readPools(actor: Actor): Pools | null {
    return readPools(actor, this.system.poolPaths());
  }

  shownHp(actor: Actor, hp: number): number {
    return shownHp(this.system, actor, hp);
  }

  isHelpless(actor: Actor): boolean {
    return this.#painter.isHelpless(actor);
  }

  shapeOf(actor: Actor): Shape | null {
    return this.system.shapeOf?.(actor) ?? null;
  }

  async afterBlow(actor: Actor, amount: number): Promise<void> {
    await this.system.afterBlow?.(actor, amount);
  }

  watch(witness: Witness): void {
    for (const [condition, status] of chooseStatuses(this.system.falseFriends)) {
      this.#statuses.set(condition, status);
    }
    const tell = (toggle: Toggle): void => {
      const { actor, condition, on, userId } = toggle;
      if (!on) this.#painter.refusals.noteRemoval(actor, condition, userId === undefined);
      for (const listener of this.#toggleListeners) listener(toggle);
    };
    const witnessOfAll = alsoProbes(witness, (actor, changes) => this.writeFlags(actor, changes));
    const capture = new Capture(this.system, witnessOfAll, this.isPaused);
    watchClicks();
    watchRemovals(this.#statuses, tell);
    watchDeaths(capture, this.system.switches, tell);
    this.system.switches?.watch(tell);
    this.system.watch(capture);
  }

  onConditionToggled(listener: (toggle: Toggle) => void): void {
    this.#toggleListeners.push(listener);
  }

  /** Those of these conditions that the actor does not show. */
  missing(actor: Actor, conditions: string[]): string[] {
    return this.#painter.missing(actor, conditions);
  }

  paint(actor: Actor, picture: Picture): Promise<string[]> {
    return this.#painter.paint(actor, picture);
  }

  async writeFlags(actor: Actor, changes: Changes): Promise<void> {
    await writable(actor).update(changes, this.#painter.options("flags"));
  }

  async release(actor: Actor): Promise<void> {
    await this.#painter.disown(actor, "dead");
    await this.wipe(actor);
  }

  async wipe(actor: Actor): Promise<void> {
    await this.paint(actor, BLANK);
    if (read(actor, "flags.bleedout") === undefined) return;
    await this.writeFlags(actor, deletion("flags", "bleedout"));
  }
}
