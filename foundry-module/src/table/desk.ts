import type { SystemAdapter } from "../systems/adapter";
import type { ClockLog } from "./clock-log";
import type { Differences } from "./differences";
import type { Inbox } from "./inbox";
import type { Recorder } from "./recorder";
import type { Connected, Roster } from "./roster";
import type { TokenMoves } from "./token-moves";

/** What the parts of the writer work with, for as long as this tab holds the lease. */
export interface Desk {
  adapter: SystemAdapter;
  inbox: Inbox;
  recorder: Recorder;
  clock: ClockLog;
  moves: TokenMoves;
  client: Connected;
  roster: Roster;
  differences: Differences;
  ended: AbortSignal;
  trouble(message: string): void;
}
