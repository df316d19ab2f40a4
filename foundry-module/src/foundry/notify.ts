import { ServiceError } from "../client/client";
import { say } from "../words";

/** Foundry shows a notification as HTML, and ours hold names. */
export function warn(text: string, { permanent = false } = {}): void {
  ui.notifications.warn(foundry.utils.escapeHTML(text), { permanent });
}

export function sayError(error: unknown): string {
  if (error instanceof ServiceError && error.code === "offline") return say("outage.not_sent");
  return error instanceof Error ? error.message : String(error);
}

/** For what a click starts: a failure is told to the user, where it would otherwise be lost. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    warn(sayError(error));
  }
}
