/** What is particular to one game system. No rule lives behind this interface. */
import type { SystemRules } from "../client/protocol";
import type { UpdateData } from "../foundry/api";
import type { Conflict } from "../foundry/switched-off";
import type { Cause, Happening } from "../sheets/happenings";
import type { Items } from "../sheets/items";
import type { Amount, EffectChange } from "../sheets/modifier";
import type { PoolPaths, Pools } from "../sheets/pools";
import type { ActorValues } from "../sheets/values";

export interface GameSystem {
  /** False for vehicles, traps, templates and the like. */
  isCreature(actor: Actor): boolean;
  /**
   * Reads at least the values with these names, without the ruleset's modifier. A system in which
   * an injury could move maximum hit points also gives `max_hp`.
   */
  readValues(actor: Actor, names: string[]): ActorValues;
  /** For a system in which every creature has a Constitution score, even one that is not alive. */
  isUnliving?(actor: Actor): boolean;
  poolPaths(): PoolPaths;
  /** The pools that an update leaves, where its values at `poolPaths` do not say. */
  poolsAfter?(actor: Actor, changes: object, plain: Pools): Pools;
  /** The update that sets hit points, where they are not stored at their path. */
  hpChanges?(now: Pools, hp: number): UpdateData;
  /** Whether the system moves hit points by as much as their maximum, or only caps them at it. */
  hpFollowsMax: boolean;
  /** The fewest hit points that the sheet can safely show. */
  lowestHp(actor: Actor): number;
  /** Fewer still, for a ruleset that asks: the system's own rules for them are then held off. */
  lowestHpIfAsked?: number;
  counts?: SheetCounts;
  /** The longest that the world's rules let a long or a short rest last. By default, a night. */
  restHours?(long: boolean): number;
  items?: Items;
  /** Null for an actor in its own form, or in one that is a creature of its own. */
  shapeOf?(actor: Actor): Shape | null;
  /** Null unless the actor is a shape with hit points of its own. */
  ownPoolOf?(actor: Actor): OwnPool | null;
  /** Does what the system does after its own damage, for a blow that did not go through it. */
  afterBlow?(actor: Actor, amount: number): Promise<void>;
  /** Called once on every client, at `init`, before any actor is prepared. */
  init?(): void;
  /** Starts reporting what happens to actors. Called once on every client, at `setup`. */
  watch(capture: Capture): void;
  /** The path of the number that the ruleset's modifier changes for this ability. */
  modifiedPath(ability: string): string;
  /** The changes by which an injury's effect multiplies the actor's speeds. */
  speedChanges?(actor: Actor, factor: number): EffectChange[];
  /** For a system that ignores effects: the data of a buff item that changes these numbers. */
  buff?(actor: Actor, amounts: Amount[], speed?: number, maxHp?: number): UpdateData;
  /** What these injuries' buffs would take from maximum hit points, as Charisma does an undead's. */
  maxHpTakenBy?(actor: Actor, injuries: Amount[][]): number;
  /** For a system whose sheet lists no effects: the data of an item on which to read an injury. */
  note?(description: string): UpdateData;
  /** Statuses that do more than a condition of the same name. A ruleset must ask for them. */
  misleadingStatuses?: string[];
  /** For a system in which one condition brings another, or rules one out: those to show. */
  conditionsToShow?(conditions: string[]): string[];
  switches?: Switches;
  /** Whether this effect must be disabled instead, because deleting it would do harm. */
  mustKeep?(actor: Actor, effect: ActiveEffect): boolean;
  isImmune?(actor: Actor, status: string): boolean;
  /** Totals are worked out by an update of the actor, and not when an item changes. */
  savesTotals?: boolean;
  /** Options that keep the system's automation out of our writes. */
  writeOptions?(write: "actor" | "flags" | "embedded"): object;
  /** The sheet's own d20 roll on one of the values that `readValues` gives, if it has one. */
  sheetRoll?(actor: Actor, value: string): SheetRoll | undefined;
  /** Its sheet has a button for a death save, which is reported as `saved`. */
  hasDeathSaves?: boolean;
  conflicts(): Conflict[];
  /** The data of a temporary actor for "Check this world". */
  sampleActor(): { type: string; system: object } | undefined;
  /** Deals damage the way that this system's users do. */
  dealDamage(actor: Actor, amount: number): Promise<unknown>;
}

/** The sheet's values that a ruleset may keep in step with its own counts, by their names. */
export interface SheetCounts {
  /** Where it is stored, if the system has such a value. */
  pathOf(name: string): string | undefined;
  /** The count that a stored value stands for, if that is not simply its number. */
  countIn?(stored: unknown): number;
  /** Whether the scores that `readValues` gives are less their ability damage. */
  lowersScores?: boolean;
  /** Whether the system itself has reset it in this update, which is then nobody's edit. */
  isReset?(actor: Actor, name: string, changes: object): boolean;
  /** Whether the system is still following up its last change, which must end before the next. */
  isBusy?(actor: Actor, name: string): boolean;
}

export interface SheetRoll {
  /** Whether `open` can add to the sheet's own bonus. */
  takesBonus: boolean;
  /** The system reports this roll as a `saved` happening, wherever it is made from. */
  isCaptured?: boolean;
  /** Shows the system's dialog, and resolves to its roll once that is in chat, or to nothing. */
  open(dc: number | undefined, bonus: number): Promise<Roll | undefined>;
}

/** What a game system reports to, on whichever client a thing happens. */
export interface Capture {
  /** Whether Bleedout is on, and the GM has not left this creature out. */
  isTracked(actor: Actor | null | undefined): actor is Actor;
  /** Whether our rules of rest and death replace the system's for this actor just now. */
  overrules(actor: Actor): boolean;
  /** Which of the system's own rules the ruleset takes up, in place of replacing them. */
  systemRules(): SystemRules;
  /** Whether this user's click to put this status on would be a ruling, as a GM's on Dead is. */
  mayRule(actor: Actor, status: string): boolean;
  pools(actor: Actor): Pools | null;
  /** What the sheet should show for a true total. */
  shownHp(actor: Actor, hp: number): number;
  /** Calls `observe` for every update but ours, and those whose options `ignores` picks out. */
  watchUpdates(ignores?: (options: object) => boolean): void;
  /** Learns what is typed on a token's bar. `pathOf` is for bars that are not at the usual path. */
  watchBar(prototype: object, pathOf?: BarPath): void;
  /** Adds what these changes mean to the changes themselves, which must be nested. */
  observe(actor: Actor, changes: object, fallback?: Cause): void;
  /** Sends a cause along with an update that the system lets us edit. It is never saved. */
  explain(changes: object, cause: Cause): void;
  /** The cause that `explain` sent along, until the update is observed. */
  causeOf(changes: object): Cause | undefined;
  /** Gives this cause to each actor's next update during `act`. `missed` runs if one had none. */
  during<T>(
    actors: Actor[],
    cause: Cause | ((actor: Actor) => Cause),
    act: () => Promise<T>,
    missed?: () => unknown,
  ): Promise<T>;
  /** The cause that `during` will give to the actor's next update. */
  expected(actor: Actor): Cause | undefined;
  /** For what causes no update of its own. Resolves once it is saved. */
  record(actor: Actor | null | undefined, ...happenings: Happening[]): Promise<void>;
  /** Call between a strenuous action's dialog and its dice. False if the effort loses the action. */
  mayAct(actor: Actor | null | undefined): Promise<boolean>;
  /** An action was confirmed: its exertion, if it counts as one, and its attack roll's targets. */
  acted(actor: Actor | null | undefined, exerted: boolean, targets?: Actor[]): void;
  /** The changes to `successor`, an actor or its data, that give it `actor`'s pending hits. */
  handOver(actor: Actor, successor: object): UpdateData;
  /** `changeBack` resolves to the true form, which gets what is left of the shape's pending hits. */
  leaveOwnPool(shape: Actor, changeBack: () => Promise<Actor | undefined>): Promise<void>;
}

export type BarPath = (actor: Actor, attribute: string) => string | undefined;

/** What a transformation has made of an actor. */
export type Shape =
  /** A sidebar actor that has the hit points and wounds of the form before it. */
  | { kind: "shared"; previous: Actor }
  /** An unlinked token with new hit points. The name tells this shape from its later ones. */
  | { kind: "separate"; name: string }
  /** A sidebar actor left over from a shape that has ended. It is no creature. */
  | { kind: "ended" };

/** A shape that ends when its hit points run out. */
export interface OwnPool {
  /** The sidebar actors that ending it changes or deletes, with its true form first. */
  earlierForms: Actor[];
  changeBack(): Promise<unknown>;
}

/** Statuses that a system keeps as switches on the actor, drawing their icons itself. */
export interface Switches {
  holds(status: string): boolean;
  isOn(actor: Actor, status: string): boolean;
  /** The statuses that Bleedout switched on. */
  ours(actor: Actor): string[];
  /** The update that leaves just these statuses switched on by Bleedout. */
  changes(actor: Actor, statuses: string[]): UpdateData;
  /** The update that leaves a status as it is, and no longer Bleedout's. */
  disown(actor: Actor, status: string): UpdateData;
  watch(tell: (toggle: Toggle) => void): void;
}

/** One of our conditions went off an actor, or the GM clicked one on as a ruling. Every client is told. */
export interface Toggle {
  actor: Actor;
  condition: string;
  on: boolean;
  /** Who clicked that condition's own control. Undefined for anything else, such as a macro. */
  userId: string | undefined;
  /** Only an injury had set it. The rules know nothing of it, and it goes only with that injury. */
  fromInjury?: boolean;
}
