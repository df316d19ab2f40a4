/** The adapter for any game system, made of the shared parts. */
import type { RulesetName } from "../service/types";
import type { Picture, Pools, SheetReading, SystemAdapter, Witness } from "./adapter";
import { Capture } from "./capture";
import { type Changes, deletion, read, writable } from "./foundry";
import type { GameSystem } from "./game-system";
import { Painter, shownHp } from "./painter";
import { readPools } from "./pools";
import { alsoProbes, isProbe } from "./probe";
import { type Removal, watchRemovals } from "./removals";
import { sheetOf } from "./sheet";
import { chooseStatuses } from "./statuses";

type RemovalListener = (actor: Actor, condition: string, userId: string) => void;

export const BLANK: Picture = { conditions: [], wound: null, penalty: 0, extra: {} };

export class SharedAdapter implements SystemAdapter {
  readonly #statuses = new Map<string, string>();
  readonly #removalListeners: RemovalListener[] = [];
  readonly #painter: Painter;

  constructor(
    readonly system: GameSystem,
    private readonly isPaused: () => boolean,
  ) {
    this.#painter = new Painter(system, this.#statuses);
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

  watch(witness: Witness): void {
    for (const [condition, status] of chooseStatuses(this.system.falseFriends)) {
      this.#statuses.set(condition, status);
    }
    const removed = ({ actor, condition, userId }: Removal): void => {
      if (userId === undefined) this.#painter.refuse(actor, condition);
      else for (const listener of this.#removalListeners) listener(actor, condition, userId);
    };
    watchRemovals(removed);
    this.system.switches?.watch(removed);
    const witnessOfAll = alsoProbes(witness, (actor, changes) => this.writeFlags(actor, changes));
    this.system.watch(new Capture(this.system, witnessOfAll, this.isPaused));
  }

  onConditionRemoved(listener: RemovalListener): void {
    this.#removalListeners.push(listener);
  }

  paint(actor: Actor, picture: Picture): Promise<string[]> {
    return this.#painter.paint(actor, picture);
  }

  async writeFlags(actor: Actor, changes: Changes): Promise<void> {
    await writable(actor).update(changes, this.#painter.options("flags"));
  }

  async wipe(actor: Actor): Promise<void> {
    await this.paint(actor, BLANK);
    if (read(actor, "flags.bleedout") === undefined) return;
    await this.writeFlags(actor, deletion("flags", "bleedout"));
  }
}
