import { html, nothing } from "lit";
import { attempt } from "../foundry/notify";

interface ButtonOptions {
  primary?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  /** A fuller name for a screen reader, where several buttons share a label. */
  name?: string;
}

const busy = new WeakSet<EventTarget>();

/** A button that ignores a second click while its work runs, and tells of a failure. */
export function button(label: string, work: () => unknown, options: ButtonOptions = {}) {
  const click = async ({ currentTarget }: Event) => {
    if (!currentTarget || busy.has(currentTarget)) return;
    busy.add(currentTarget);
    await attempt(work);
    busy.delete(currentTarget);
  };
  return html`<button type="button" class="bleedout-button" ?data-primary=${options.primary}
    aria-label=${options.name ?? nothing} ?disabled=${options.disabled}
    ?autofocus=${options.autofocus} @click=${click}>${label}</button>`;
}
