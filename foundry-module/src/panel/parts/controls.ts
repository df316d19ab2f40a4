import { html, nothing, type TemplateResult } from "lit";
import { say } from "../../words";
import { type IconName, icon } from "./icons";

interface Look {
  kind?: "primary" | "danger" | "quiet";
  icon?: IconName;
  pressed?: boolean | "mixed";
  expanded?: boolean;
  disabled?: boolean;
  hint?: string;
}

export function button(
  label: string,
  onClick: (event: MouseEvent) => unknown,
  look: Look = {},
): TemplateResult {
  return html`<button
    type="button"
    class=${look.kind ?? nothing}
    title=${look.hint ?? nothing}
    aria-pressed=${look.pressed ?? nothing}
    aria-expanded=${look.expanded ?? nothing}
    ?disabled=${look.disabled}
    @click=${onClick}
  >${look.icon && icon(look.icon)}${label}</button>`;
}

export function iconButton(name: IconName, label: string, onClick: () => unknown): TemplateResult {
  return html`<button type="button" class="quiet square" aria-label=${label} title=${label}
    @click=${onClick}>${icon(name)}</button>`;
}

export const submitButton = (label: string): TemplateResult =>
  html`<button class="primary">${label}</button>`;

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

export const signed = (value: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
export const numeral = (value: number): string => String(value).replace("-", "−");
