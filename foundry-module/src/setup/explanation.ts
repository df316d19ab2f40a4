import { html } from "lit";
import { say } from "../words";
import type { Cause } from "./diagnosis";

/** The cause, its cure, and the service's own words if it gave any. */
export function explanation(cause: Cause, address: string, reason = "") {
  return html`
    <strong>${say(`outage.${cause}.cause`, { address })}</strong>
    ${reason && html`<q>${reason}</q>`}
    <span>${say(`outage.${cause}.cure`, { address })}</span>
  `;
}
