/** What is particular to one game system. Everything else is shared by all of them. */

import type { Capture } from "../capture/capture";
import type { Changes } from "../foundry/api";
import type { Penalty } from "../sheets/modifier";
import type { PoolPaths } from "../sheets/pools";
import type { SheetValues } from "../sheets/values";
import type { Pools, Shape, Toggle } from "./adapter";

/** Something in the world's set-up that works against the rules. */
export interface Conflict {
  text: string;
  fix?: () => Promise<unknown>;
}

/** Conditions that a system keeps as switches on the actor, drawing their icons itself. */
export interface Switches {
  holds(status: string): boolean;
  isOn(actor: Actor, status: string): boolean;
  /** The statuses that Bleedout switched on. */
  ours(actor: Actor): string[];
  /** The update that leaves just these statuses switched on by Bleedout. */
  changes(actor: Actor, statuses: string[]): Changes;
  /** The update that leaves a status as it is, and no longer Bleedout's. */
  disown(actor: Actor, status: string): Changes;
  /** Starts telling when one of ours is switched off, or the GM switches Dead on. */
  watch(tell: (toggle: Toggle) => void): void;
}

export interface GameSystem {
  isCreature(actor: Actor): boolean;
  readValues(actor: Actor): SheetValues;
  /** For a system in which every creature has a Constitution score, even one that is not alive. */
  isUnliving?(actor: Actor): boolean;
  poolPaths(): PoolPaths;
  /** The pools that an update leaves, where its values at `poolPaths` do not say. */
  poolsAfter?(actor: Actor, changes: object, plain: Pools): Pools;
  /** The update that sets hit points, where they are not stored at their path. */
  hpChanges?(now: Pools, hp: number): Changes;
  /** Whether the system moves hit points by as much as their maximum, or only caps them at it. */
  hpFollowsMax: boolean;
  /** The fewest hit points that the sheet can safely show. */
  lowestHp(actor: Actor): number;
  shapeOf?(actor: Actor): Shape | null;
  /** What the system does after its own damage, such as asking for a concentration save. */
  afterBlow?(actor: Actor, amount: number): Promise<void>;
  /** Starts reporting what happens to actors. */
  watch(capture: Capture): void;
  penalty: Penalty;
  /** Conditions whose namesake in this system means something else. */
  falseFriends?: string[];
  switches?: Switches;
  /** Whether this effect must be disabled instead, because deleting it would do harm. */
  mustKeep?(actor: Actor, effect: ActiveEffect): boolean;
  isImmune?(actor: Actor, status: string): boolean;
  /** Totals are worked out by an update of the actor, and not when an item changes. */
  savesTotals?: boolean;
  /** Options that keep the system's automation out of our writes. */
  writeOptions?(write: "actor" | "flags" | "embedded"): object;
  conflicts(): Conflict[];
  /** The data of a temporary actor for "Check this world". */
  sampleActor(): { type: string; system: object } | undefined;
  /** Deals damage the way that this system's users do. */
  dealDamage(actor: Actor, amount: number): Promise<unknown>;
}
