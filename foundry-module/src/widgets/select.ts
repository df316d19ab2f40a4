import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export const option = (value: string, text: string, selected: boolean): TemplateResult =>
  html`<option value=${value} .selected=${live(selected)}>${text}</option>`;

/** A drop-down outside any form, which acts as soon as it is changed. */
export function select(
  label: string,
  options: [value: string, text: string][],
  chosen: string | undefined,
  choose: (value: string) => unknown,
): TemplateResult {
  return html`<select aria-label=${label}
    @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}>
    ${options.map(([value, text]) => option(value, text, value === chosen))}
  </select>`;
}
