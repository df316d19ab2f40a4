import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Creature } from "../../client/types";
import { iconButton } from "../../widgets/button";
import { namesOf } from "../../widgets/waits";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { Actions } from "../creature/actions";
import { overrule } from "../creature/overrule";
import { quickHit } from "../creature/quick-hit";
import { sheet } from "../creature/sheet";
import { idsOf } from "../creatures";
import { segments } from "../parts/controls";

const SECTIONS = ["act", "overrule", "sheet"] as const;
type Section = (typeof SECTIONS)[number];

/** The ticked creatures, and the bar that acts on them all in one entry. */
export class Selection {
  readonly #ids = new Set<string>();
  readonly #actions: Actions;
  #lastTicked = "";
  #section: Section | null = null;

  constructor(readonly panel: PanelContext) {
    this.#actions = new Actions(panel);
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  set(ids: string[], on: boolean): void {
    this.panel.update(() => {
      for (const id of ids) on ? this.#ids.add(id) : this.#ids.delete(id);
      if (this.#ids.size === 0) this.#section = null;
    });
  }

  /** With `range`, everything listed between this one and the last one ticked is set with it. */
  toggle(id: string, range: string[] | null): void {
    const ends = [id, this.#lastTicked].map((end) => range?.indexOf(end) ?? -1);
    const between = Math.min(...ends) < 0 ? [] : range?.slice(Math.min(...ends), Math.max(...ends));
    this.set([id, ...(between?.length ? [...between, this.#lastTicked] : [])], !this.has(id));
    this.#lastTicked = id;
  }

  /** Real dice are dealt in the order of `listed`, then to any ticked ones that it leaves out. */
  render(listed: Creature[]): unknown {
    const { panel } = this;
    const ids = new Set([...idsOf(listed).filter((id) => this.has(id)), ...this.#ids]);
    const creatures = [...ids].flatMap((id) => panel.client.creatures.get(id) ?? []);
    if (creatures.length === 0) return nothing;
    const choose = (section: Section) =>
      panel.update(() => (this.#section = section === this.#section ? null : section));
    return html`<section class="bulk stack" aria-label=${say("panel.bulk.label")}>
      <div class="cluster">
        <p class="count">
          <strong>${say("panel.bulk.count", { count: creatures.length })}</strong>
          <span class="hint">${namesOf(creatures)}</span>
        </p>
        ${segments("panel.section", SECTIONS, this.#section, choose)}
        ${quickHit(panel, creatures, say("panel.bulk.them"))}
        ${iconButton("close", say("panel.bulk.clear"), () => this.set([...this.#ids], false))}
      </div>
      ${keyed(this.#section, this.#tools(creatures))}
    </section>`;
  }

  #tools(creatures: Creature[]): unknown {
    if (this.#section === "act") return this.#actions.render(creatures);
    if (this.#section === "overrule") return overrule(this.panel, creatures);
    return this.#section === "sheet" ? sheet(this.panel, creatures) : nothing;
  }
}
