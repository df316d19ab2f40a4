import type { Connected } from "../client/client";
import type { Counts } from "../sheets/counts";
import type { ClockLog } from "./clock-log";
import type { Outbox } from "./outbox";
import type { CommandSender } from "./sender";
import type { SentSheets } from "./sent-sheets";

/** What the parts of the writer share, for as long as this tab holds the lease. */
export interface WriterContext {
  client: Connected;
  sender: CommandSender;
  outbox: Outbox;
  clock: ClockLog;
  sheets: SentSheets;
  ended: AbortSignal;
  /** Saves, as a pending hit, the counts that changed on a sheet with no update captured. */
  recordCounts(actor: Actor, counts: Counts): Promise<void>;
  /** Tells the GM, once. */
  warn(message: string): void;
}
