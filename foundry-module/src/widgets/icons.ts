import { html } from "lit";

/** From Font Awesome, which Foundry loads. */
export function icon(name: string) {
  return html`<i class="fa-solid fa-${name}" aria-hidden="true"></i>`;
}
