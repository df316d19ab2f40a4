import { ignoreDoublePresses } from "./double-press";

const CONTROL_KEYS = new Set(["Tab", "Enter", " "]);

/** Foundry binds Tab and Space to the canvas unless a form has the focus. Our controls need them. */
function keepKeys(event: KeyboardEvent): void {
  if (CONTROL_KEYS.has(event.key)) event.stopPropagation();
}

/** Call on each element that we draw into within Foundry's page. A second call changes nothing. */
export function prepareRoot(root: HTMLElement): void {
  root.addEventListener("keydown", keepKeys);
  ignoreDoublePresses(root);
}
