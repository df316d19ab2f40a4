import type { TokenMoves } from "../actors/token-moves";
import type { Recorder } from "../capture/recorder";
import type { ClockLog } from "../outbox/clock-log";
import type { Inbox } from "../outbox/outbox";
import type { Connected, Roster } from "../outbox/sent-sheets";
import type { Differences } from "../reconcile/differences";
import type { SystemAdapter } from "../systems/adapter";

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
