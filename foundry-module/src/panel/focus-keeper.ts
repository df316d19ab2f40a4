import type { LitElement, ReactiveController } from "lit";

/** Keys that a focused control uses, and that the page around the panel may have bound too. */
const CONTROL_KEYS = /^(Tab|Enter| |Arrow\w+|Home|End|Page\w+|Delete|Backspace)$/;

/** Stops a redraw from losing the keyboard's focus, or from moving a button in mid-click. */
export class FocusKeeper implements ReactiveController {
  /** Nothing is redrawn while a button is held down, or the click could land on another. */
  pressed = false;
  #focused: HTMLElement | null = null;
  #nearby: HTMLElement | null = null;

  constructor(readonly element: LitElement) {
    element.addController(this);
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("keydown", (event) => this.#keepKey(event));
  }

  hostUpdate(): void {
    this.#focused = this.element.shadowRoot?.activeElement as HTMLElement | null;
    this.#nearby = this.#focused?.closest("li")?.querySelector("button") ?? null;
  }

  /** Moving a row drops its focus, and closing a form removes it. */
  hostUpdated(): void {
    const root = this.element.shadowRoot;
    if (!this.#focused || root?.activeElement) return;
    const fallback = root?.querySelector<HTMLElement>("[role=tabpanel]");
    [this.#focused, this.#nearby, fallback]
      .find((candidate) => candidate?.isConnected)
      ?.focus({ preventScroll: true });
  }

  #press(event: PointerEvent): void {
    const [target] = event.composedPath() as Element[];
    if (event.button !== 0 || !target?.closest("button, .tick")) return;
    this.pressed = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      // The click follows the release, and must find the page as it was.
      setTimeout(() => {
        this.pressed = false;
        this.element.requestUpdate();
      });
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      target.ownerDocument.addEventListener(type, release, {
        capture: true,
        signal: listening.signal,
      });
    }
  }

  /** Foundry cannot see that a field in a shadow root has the focus, and takes typing for hotkeys. */
  #keepKey(event: KeyboardEvent): void {
    const [target] = event.composedPath() as Element[];
    const typing = target?.matches("input, select, textarea") && event.key !== "Escape";
    if (typing || CONTROL_KEYS.test(event.key)) event.stopPropagation();
  }
}
