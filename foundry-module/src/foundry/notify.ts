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
