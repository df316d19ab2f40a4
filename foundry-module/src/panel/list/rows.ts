import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { chips, why } from "../creature/chips";
import { Drawer } from "../creature/drawer";
import { quickHit } from "../creature/quick-hit";
import type { Section } from "../host";
import { oddsBadge, type SurvivalChances } from "../odds/chances";
import { deadline, playerTag, portrait } from "../parts/identity";
import { pools } from "../parts/pools";

/** Draws each creature's row, and knows which one has its drawer or a "why?" open. */
export class Rows {
  drawer: Drawer | null = null;
  opensAt: Section = "act";
  #asked: { id: string; subject: string } | null = null;

  constructor(
    readonly panel: PanelContext,
    readonly chances: SurvivalChances,
    readonly tick: (id: string, range: boolean) => void,
  ) {}

  open(id: string, section: Section): Drawer {
    const drawer = new Drawer(this.panel, id, section);
    this.panel.update(() => (this.drawer = drawer));
    return drawer;
  }

  /** Returns false if nothing was open. */
  close(): boolean {
    const wasOpen = Boolean(this.drawer ?? this.#asked);
    this.panel.update(() => (this.drawer = this.#asked = null));
    return wasOpen;
  }

  render(creature: Creature, selected: boolean): TemplateResult {
    const { id, details } = creature;
    const drawer = this.drawer?.id === id ? this.drawer : null;
    const subject = this.#asked?.id === id ? this.#asked.subject : null;
    const drawnFrom = [creature, selected, drawer, subject, this.chances.of(creature)];
    return html`<li class="creature" data-creature=${id} data-severity=${details.status.severity}
      ?data-player=${details.player} ?data-selected=${selected} ?data-open=${drawer !== null}>
      ${guard(drawnFrom, () => this.#line(creature, selected, subject))}
      ${subject ? why(this.panel, creature, subject, () => this.#ask(id, null)) : nothing}
      ${drawer?.render(creature)}
    </li>`;
  }

  #line(creature: Creature, selected: boolean, subject: string | null): TemplateResult {
    const { panel } = this;
    const { id, details } = creature;
    const open = this.drawer?.id === id;
    const toggle = () => (open ? this.close() : this.open(id, this.opensAt));
    const onBareRow = ({ target }: Event) =>
      (target as Element).closest("button, form, label") || toggle();
    return html`<div class="line" @click=${onBareRow}>
      <label class="tick">
        <input type="checkbox" .checked=${selected}
          aria-label=${say("panel.list.select", { name: details.name })}
          @click=${({ shiftKey }: MouseEvent) => this.tick(id, shiftKey)} />
      </label>
      ${portrait(panel, creature)}
      <div class="about">
        <div class="title">
          <button type="button" class="name" aria-expanded=${open} @click=${toggle}
            >${details.name}</button>
          ${playerTag(creature)}${deadline(panel, creature)}
        </div>
        ${chips(panel.manifest, creature, subject, (asked) => this.#ask(id, asked === subject ? null : asked))}
      </div>
      ${oddsBadge(creature, this.chances.of(creature), () => this.open(id, "odds"))}
      ${pools(panel.manifest, creature)}${quickHit(panel, [creature], details.name)}
    </div>`;
  }

  #ask(id: string, subject: string | null): void {
    this.panel.update(() => (this.#asked = subject ? { id, subject } : null));
  }
}
