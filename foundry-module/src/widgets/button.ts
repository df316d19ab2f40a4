import { html, nothing, type TemplateResult } from "lit";
import { type IconName, icon } from "./icons";

interface ButtonOptions {
  kind?: "primary" | "danger" | "quiet" | "quiet square";
  icon?: IconName;
  pressed?: boolean | "mixed";
  expanded?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  hint?: string;
  /** A fuller name for a screen reader, where the label alone is not enough. */
  name?: string;
}

const busy = new WeakSet<Element>();
let reportFailure = (error: unknown) => reportError(error);

/** Sets how the user is told that a button's work failed. By default it goes to the console. */
export function onButtonFailure(report: typeof reportFailure): void {
  reportFailure = report;
}

/** For what a click or a key starts: a failure is told to the user, where it would otherwise be lost. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    reportFailure(error);
  }
}

/** If `work` returns a promise, further clicks are ignored until it settles. */
export function button(
  label: string,
  work: (event: MouseEvent) => unknown,
  options: ButtonOptions = {},
): TemplateResult {
  const click = async (event: MouseEvent) => {
    const element = event.currentTarget as Element;
    if (busy.has(element)) return;
    busy.add(element);
    await attempt(() => work(event));
    busy.delete(element);
  };
  return html`<button type="button" class="bleedout-button ${options.kind}"
    title=${options.hint ?? nothing} aria-label=${options.name ?? nothing}
    aria-pressed=${options.pressed ?? nothing} aria-expanded=${options.expanded ?? nothing}
    ?disabled=${options.disabled} ?autofocus=${options.autofocus} @click=${click}
  >${options.icon && icon(options.icon)}${label}</button>`;
}

export const iconButton = (symbol: IconName, name: string, work: () => unknown): TemplateResult =>
  button("", work, { kind: "quiet square", icon: symbol, name, hint: name });

export const submitButton = (label: string, disabled = false): TemplateResult =>
  html`<button class="bleedout-button primary" ?disabled=${disabled}>${label}</button>`;
