/** The GM's buttons on a card that last only as long as a creature is in some state. */
import { html, nothing, render } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Table } from "../table/table";
import type { Card, CardLine } from "./card";

export abstract class LiveTools {
  /** They cannot be looked up in the page, since chat may be in a window of its own. */
  readonly #holders = new Map<WeakRef<Element>, Card>();

  constructor(readonly table: Table) {
    const drawAll = () => {
      for (const [known, card] of this.#holders) {
        const holder = known.deref();
        if (holder) this.#draw(holder, card);
        else this.#holders.delete(known);
      }
    };
    table.on("client", (client) => {
      client.on("welcome", drawAll);
      client.on("changes", drawAll);
    });
  }

  protected abstract mayHaveTools(card: Card): boolean;

  protected abstract rows(line: CardLine, card: Card, isOneOfMany: boolean): unknown;

  template(card: Card): unknown {
    if (card.undone || !this.mayHaveTools(card)) return nothing;
    const hold = (holder?: Element) => {
      if (!holder) return;
      this.#holders.set(new WeakRef(holder), card);
      this.#draw(holder, card);
    };
    return html`<div class="bleedout-live-tools" ${ref(hold)}></div>`;
  }

  #draw(holder: Element, card: Card): void {
    const lines = card.lines.filter(({ withdrawn }) => !withdrawn);
    const rows = lines.map((line) => this.rows(line, card, lines.length > 1));
    render(rows, holder as HTMLElement);
  }
}
