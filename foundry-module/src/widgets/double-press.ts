/**
 * A press often redraws what is under it: the next notice slides up, or Undo becomes Redo. The
 * second half of a double click, a double tap or a held key would then act on something unseen.
 */

/** Browsers count a mouse's clicks by the user's own setting, but not all of them count taps. */
const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 30;

let lastClick: MouseEvent | null = null;
let secondTap = false;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function noteTap(event: PointerEvent): void {
  secondTap =
    event.pointerType !== "mouse" &&
    lastClick !== null &&
    Math.abs(event.timeStamp - lastClick.timeStamp) < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(event.screenX - lastClick.screenX, event.screenY - lastClick.screenY) <
      DOUBLE_TAP_PIXELS;
}

function filterClick(event: MouseEvent): void {
  // A click made by a key or a script has a count of zero.
  if (event.detail === 0) return;
  lastClick = event;
  if (event.detail > 1 || secondTap) swallow(event);
}

function filterKey(event: KeyboardEvent): void {
  const [target] = event.composedPath() as Element[];
  const presses = event.key === "Enter" || (event.key === " " && !target?.matches("input"));
  if (event.repeat && presses) swallow(event);
}

/**
 * Lets only the first press of a quick series reach anything inside `root`, now or later, shadow
 * roots included. Calling this again on the same root changes nothing.
 */
export function ignoreDoublePresses(root: HTMLElement): void {
  root.addEventListener("pointerdown", noteTap, { capture: true });
  root.addEventListener("click", filterClick, { capture: true });
  root.addEventListener("keydown", filterKey, { capture: true });
}
