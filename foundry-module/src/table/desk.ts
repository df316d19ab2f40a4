import type { Recorder } from "../capture/recorder";
import type { ClockLog } from "../outbox/clock-log";
import type { Inbox } from "../outbox/inbox";
import type { Connected, Roster } from "../outbox/roster";
import type { Differences } from "../reconcile/differences";
import type { SystemAdapter } from "../systems/adapter";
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
