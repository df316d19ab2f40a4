import { html, nothing, type TemplateResult } from "lit";
import { button } from "../../widgets/button";
import { icon } from "../../widgets/icons";
import { say } from "../../words";

export { button, iconButton, submitButton } from "../../widgets/button";
export { numeral, signed } from "../../words";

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

/** Worded by `<words>.title` and `<words>.advice`. */
export function emptyState(words: string, action: unknown = nothing): TemplateResult {
  return html`<div class="empty">
    ${icon("blood")}
    <h2>${say(`${words}.title`)}</h2>
    <p>${say(`${words}.advice`)}</p>
    ${action}
  </div>`;
}
