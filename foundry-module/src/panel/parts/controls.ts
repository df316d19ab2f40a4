import { html, nothing, type TemplateResult } from "lit";
import { button } from "../../widgets/button";
import { icon } from "../../widgets/icons";
import { say } from "../../words";

export const cancelButton = (onClick: () => unknown): TemplateResult =>
  button(say("panel.cancel"), onClick, { kind: "quiet" });

/** A row of choices of which one is on. Each is worded by `<words>.<choice>`. */
export function segments<Choice extends string>(
  words: string,
  choices: readonly Choice[],
  chosen: Choice | null,
  choose: (choice: Choice) => unknown,
): TemplateResult {
  return html`<div class="segments" role="group" aria-label=${say(`${words}.label`)}>
    ${choices.map((choice) =>
      button(say(`${words}.${choice}`), () => choose(choice), { pressed: choice === chosen }),
    )}
  </div>`;
}

export const checkbox = (label: string, on: boolean, toggle: () => unknown): TemplateResult =>
  html`<label class="flag"><input type="checkbox" .checked=${on} @change=${toggle} />${label}</label>`;

/** Draws nothing without a text, so that a caller can write `hint(isDue && say(…))`. */
const paragraph = (classes: string) => (text: string | false | undefined) =>
  text ? html`<p class=${classes}>${text}</p>` : nothing;
export const hint = paragraph("hint");
export const caution = paragraph("caution");

/** A caution that a screen reader speaks as soon as it appears. */
export const refusal = (text: string): unknown =>
  text ? html`<p class="caution" role="alert">${text}</p>` : nothing;

export const showMoreButton = (count: number, work: () => unknown): unknown =>
  count > 0 ? button(say("panel.show_more", { count }), work, { kind: "quiet" }) : nothing;

/** Worded by `<words>.title` and `<words>.advice`. */
export function emptyState(words: string, action: unknown = nothing): TemplateResult {
  return html`<div class="empty">
    ${icon("blood")}
    <h2>${say(`${words}.title`)}</h2>
    <p>${say(`${words}.advice`)}</p>
    ${action}
  </div>`;
}
