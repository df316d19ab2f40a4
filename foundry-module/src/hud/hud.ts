import { html, nothing, render } from "lit";
import { controlledActors } from "../actors/tokens";
import { redrawOnChange } from "../table/follow";
import type { Table } from "../table/table";
import { icon } from "../widgets/icons";
import { prepareRoot } from "../widgets/root";
import type { Windows } from "../windows";
import { say } from "../words";
import { Palette } from "./palette";

/** Adds a button to the token HUD that opens the palette, which stays open from token to token. */
export function installHud(table: Table, windows: Windows): void {
  // The element is reused when the HUD renders again, so that a half-typed number is kept.
  const element = document.createElement("div");
  element.className = "bleedout bleedout-hud";
  prepareRoot(element);
  // The HUD is a form, which would take a change in our fields for an edit of the token.
  element.addEventListener("change", (event) => event.stopPropagation());
  let palette: Palette | undefined;
  let owner: Actor | null = null;
  let open = false;
  // Foundry renders the HUD again whenever its actor changes, which takes the focus from our field.
  let focused: HTMLElement | undefined;
  element.addEventListener("focusin", ({ target }) => {
    focused = target as HTMLElement;
  });
  element.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (element.isConnected && !element.contains(document.activeElement)) focused = undefined;
    }),
  );

  const toggle = () => {
    open = !open;
    draw();
    element.querySelector("input")?.focus();
  };
  const draw = () => {
    const { manifest } = table;
    if (!owner || !manifest || !element.isConnected) return;
    if (palette?.manifest.name !== manifest.name) palette = new Palette(table, manifest, windows);
    const actors = [...new Set([owner, ...controlledActors()])];
    const content = palette.template(actors);
    const label = say("title");
    render(
      content
        ? html`<button type="button" class="control-icon ${open ? "active" : ""}" aria-label=${label}
              data-tooltip-text=${label} aria-expanded=${open} @click=${toggle}>${icon("blood")}</button>
            ${open ? html`<section class="bleedout-palette" aria-label=${label}>${content}</section>` : nothing}`
        : nothing,
      element,
    );
    const width = element.querySelector("section")?.getBoundingClientRect().width ?? 0;
    element.toggleAttribute("data-cramped", element.getBoundingClientRect().left < width);
  };

  redrawOnChange(table, draw);
  Hooks.on("renderTokenHUD", (hud, hudElement, _context, { isFirstRender }) => {
    if (isFirstRender || owner !== hud.document.actor) focused = undefined;
    owner = hud.document.actor;
    if (!owner || !table.ruleset) return element.remove();
    hudElement.querySelector(".col.left")?.append(element);
    draw();
    if (document.activeElement === document.body) focused?.focus();
  });
}
