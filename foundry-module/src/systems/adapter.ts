/** What the table needs of a game system. No rule lives behind this interface. */
import type { TrackStep } from "../client/protocol";
import type { RulesetName } from "../client/types";

export interface Pools {
  hp: number;
  temp: number;
  max: number;
}

/** Without a `level`, as for a potion, the rules use the spell's usual one. */
export interface Cure {
  spell: string;
  level?: number;
}

/** Something that the system or a user did to an actor, as the client that did it saw it. */
export type Happening =
  /** The system's damage, or a delta typed on a bar: the true amount, before temporary HP or any clamp. */
  | { kind: "blow"; amount: number }
  /** A lower value typed over the old. One that came `withMaximum` is never a blow. */
  | { kind: "lowered"; amount: number; tempFirst: boolean; withMaximum?: boolean }
  /** A rise, net of any change of maximum; with a `cure`, it may be of 0. */
  | { kind: "healed"; amount: number; cure?: Cure }
  /** Temporary HP set by anything but a blow. */
  | { kind: "temp"; value: number }
  | { kind: "slept" }
  | { kind: "exerted" }
  /** This actor made an attack roll against the actors with these uuids. */
  | { kind: "attacked"; targets: string[] };

export interface PoolChange {
  /** The pools that the happenings start from. */
  before: Pools;
  happenings: Happening[];
}

/** What a transformation has made of an actor. */
export type Shape =
  /** A sidebar actor that has the hit points and wounds of the form before it. */
  | { kind: "shared"; previous: Actor }
  /** An unlinked token with new hit points. The name tells this shape from its later ones. */
  | { kind: "separate"; name: string }
  /** A sidebar actor left over from a shape that has ended. It is no creature. */
  | { kind: "ended" };

/** How an adapter reports. It is called on whichever client saw the thing happen. */
export interface Witness {
  /** Whether Bleedout looks after this actor now: set up, switched on, and not left out by the GM. */
  minds(actor: Actor): boolean;
  /** Call before an update is sent: the happenings are saved with those very `changes`. */
  attach(actor: Actor, changes: object, change: PoolChange): void;
  /** For what causes no update of its own. Resolves once it is saved. */
  record(actor: Actor, happenings: Happening[]): Promise<void>;
  /** The changes to `successor`, an actor or its data, by which it takes over what waits on `actor`. */
  handOver(actor: Actor, successor: object): Record<string, unknown>;
}

export interface SheetReading {
  /** In the ruleset's names, with no wound penalty, and without `current_hp` or `temp_hp`. */
  sheet: TrackStep["sheet"];
  unread: string[];
}

/** How an actor should look. It holds nothing that is secret from players. */
export interface Picture {
  /** Absent while the actor's hit points must be left alone. */
  pools?: Pick<Pools, "hp" | "temp">;
  conditions: string[];
  /** Birthright's wound level. */
  wound: string | null;
  penalty: number;
  /** More changes, such as our flags, to go in the same write as the hit points. */
  extra: Record<string, unknown>;
}

/** One of our conditions went off an actor, or the GM clicked Dead on. */
export interface Toggle {
  actor: Actor;
  condition: string;
  on: boolean;
  /** Who clicked that condition's own control. Undefined for anything else, such as a macro. */
  userId: string | undefined;
}

export interface SystemAdapter {
  /** Whether the system moves hit points by as much as their maximum, or only caps them at it. */
  readonly hpFollowsMax: boolean;
  /** False for vehicles, traps, templates and the like. */
  isCreature(actor: Actor): boolean;
  readSheet(actor: Actor, ruleset: RulesetName): SheetReading;
  /** Null when the sheet has no readable hit points. */
  readPools(actor: Actor): Pools | null;
  /** What the sheet shows for a true total, since most systems cannot hold one below 0. */
  shownHp(actor: Actor, hp: number): number;
  /** Whether something other than Bleedout, such as a sleep spell, leaves it helpless. */
  isHelpless(actor: Actor): boolean;
  /** Null for an actor in its own form, or in one that is a creature of its own. */
  shapeOf(actor: Actor): Shape | null;
  /** Does what the system does after its own damage, for a blow that did not go through it. */
  afterBlow(actor: Actor, amount: number): Promise<void>;
  /** Starts listening. Called once on every client, at `setup`. Our own writes are never reported. */
  watch(witness: Witness): void;
  /** Fires on every client. */
  onConditionToggled(listener: (toggle: Toggle) => void): void;
  /**
   * Makes the actor match, with at most one write for each document type and none if it matches
   * already. Touches only what Bleedout made. Resolves to the conditions that did not stick,
   * which are not tried again until they have left the picture.
   */
  paint(actor: Actor, picture: Picture): Promise<string[]>;
  /** Writes our flags alone, in whatever way is safe in this system. */
  writeFlags(actor: Actor, changes: Record<string, unknown>): Promise<void>;
  /** Removes every effect, item and flag that Bleedout made. */
  wipe(actor: Actor): Promise<void>;
  /** Like `wipe`, but the dead keep Dead, as if the GM had set it. */
  release(actor: Actor): Promise<void>;
}
