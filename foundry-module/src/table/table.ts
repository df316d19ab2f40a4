/** The table as the screens see it. It exists on every client; only a paired GM has a `client`. */
import type { ServiceClient } from "../service/client";
import type { Pairing } from "../service/pairing";
import type { Changes, RulesetName, Step } from "../service/types";
import type { Pools } from "../systems/adapter";

/** An actor whose sheet and creature disagree for no reason that we know. It is not written to. */
export interface Difference {
  id: string;
  name: string;
  sheet: Pools;
  /** Null when the service does not know an actor that we have marked. */
  service: Pools | null;
}

export interface TableSignals {
  /** `client`, `waiting` or `differences` changed. */
  state: undefined;
  /** An entry to tell the table about. Fires on the writing GM's client alone, perhaps twice. */
  announce: Changes;
  /** Something that the GM should be told once, already worded. */
  trouble: string;
}

export interface Table {
  readonly client: ServiceClient | null;
  /** Hits and actions, among those this user can see, that the service does not have yet. */
  readonly waiting: number;
  readonly differences: Difference[];
  on<Name extends keyof TableSignals>(
    name: Name,
    listener: (payload: TableSignals[Name]) => void,
  ): () => void;
  /** Keeps the pairing in this browser, connects, and switches Bleedout on for the world. */
  pair(pairing: Pairing, ruleset: RulesetName): Promise<void>;
  /** Adds these actors' creatures where the service lacks them. Resolves to their ids. GM only. */
  track(actors: Actor[]): Promise<string[]>;
  /**
   * Steps, without `who`, for one actor, from any client of a user who owns it. They are saved with
   * the actor and reach the service in order. From a player, steps that overrule are dropped.
   */
  send(actor: Actor, steps: Step[]): Promise<void>;
  settle(ids: string[], keep: "sheet" | "service"): Promise<void>;
  /** Switches Bleedout off, forgets the pairing, and removes all that it made in the world. */
  leave(): Promise<void>;
}
