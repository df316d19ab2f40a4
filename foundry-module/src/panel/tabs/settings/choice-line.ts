import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { say } from "../../../words";

/** A checkbox or a radio button, worded by `<words>.label` and `<words>.help`. */
export function choiceLine(
  words: string,
  checked: boolean,
  choose: () => unknown,
  { type = "checkbox", name }: { type?: "checkbox" | "radio"; name?: string } = {},
): TemplateResult {
  return html`<label class="choice-line">
    <input type=${type} name=${name ?? nothing} ?checked=${checked} .checked=${live(checked)}
      @change=${choose} />
    <span><strong>${say(`${words}.label`)}</strong> <small>${say(`${words}.help`)}</small></span>
  </label>`;
}
