/** The table as the screens see it. It exists on every client; only a paired GM has a `client`. */
import type { ServiceClient } from "../client/client";
import type { Pairing } from "../client/pairing";
import type { Manifest } from "../client/protocol";
import type { Changes, RulesetName, Step } from "../client/types";
import type { Pools } from "../systems/adapter";

/** An actor whose sheet and creature disagree for no reason that we know. It is not written to. */
export interface Difference {
  id: string;
  name: string;
  sheet: Pools;
  /** Null when the service does not know an actor that we have marked. */
  service: Pools | null;
}

/** A hit that the service failed on. It stays with its actor, and that creature's later hits wait. */
export interface FailedHit {
  id: string;
  name: string;
  cause: string;
}

export interface TableSignals {
  /** `client`, `ruleset`, `waiting`, `differences` or `failures` changed. */
  state: undefined;
  /** An entry, once it is painted. Fires on the writing GM's client alone, perhaps twice. */
  announce: Changes;
  /** Something that the GM should be told once, already worded. */
  trouble: string;
}

export interface Table {
  readonly client: ServiceClient | null;
  /** Null while Bleedout is switched off for the world. */
  readonly ruleset: RulesetName | null;
  /** Null while Bleedout is off, and in a world to which no GM has yet connected. */
  readonly manifest: Manifest | null;
  /** Whether the GM has paused all automation. */
  readonly paused: boolean;
  /** Hits and actions, among those this user can see, that the service does not have yet. */
  readonly waiting: number;
  /** Known on the writing GM's client alone. */
  readonly differences: Difference[];
  /** Known on the writing GM's client alone. */
  readonly failures: FailedHit[];
  on<Name extends keyof TableSignals>(
    name: Name,
    listener: (payload: TableSignals[Name]) => void,
  ): () => void;
  /** Whether Bleedout is on, and this actor is a creature that the GM has not left out. */
  minds(actor: Actor): boolean;
  /** Keeps the pairing in this browser, connects, and switches Bleedout on for the world. */
  pair(pairing: Pairing, ruleset: RulesetName): Promise<void>;
  /**
   * Adds these actors' creatures where the service lacks them, after all that this tab has to relay
   * of sheets, hits and turns. Resolves to the ids of their creatures. GM only.
   */
  track(actors: Actor[]): Promise<string[]>;
  /**
   * Steps, without `who`, for one actor, from any client of a user who owns it. They are saved with
   * the actor and reach the service in order. A player may send only `PLAYER_STEPS`.
   */
  send(actor: Actor, steps: Step[]): Promise<void>;
  retry(failure: string): void;
  /** Gives the hit up, and the actor goes back to what the service holds. */
  discard(failure: string): void;
  settle(ids: string[], keep: "sheet" | "service"): Promise<void>;
  /** Switches Bleedout off, forgets the pairing, and removes all that it made in the world. */
  leave(): Promise<void>;
}
