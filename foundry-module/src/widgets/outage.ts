import { html, type TemplateResult } from "lit";
import { ServiceError } from "../client/client";
import { say } from "../words";

/** Why the service is out of reach, its own words on it if it gave any, and what to do. */
export function outageText(cause: string, address: string, reason = ""): TemplateResult {
  return html`<strong>${say(`outage.${cause}.cause`, { address })}</strong>
    ${reason && html`<q>${reason}</q>`}
    <span>${say(`outage.${cause}.cure`, { address })}</span>`;
}

export function sayError(error: unknown): string {
  if (error instanceof ServiceError && error.code === "offline") return say("outage.not_sent");
  return error instanceof Error ? error.message : String(error);
}
