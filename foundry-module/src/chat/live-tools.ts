/** The GM's buttons on a card that last only as long as a creature is in some state. */
import { html, nothing, render } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Table } from "../table/table";
import type { Card, CardLine } from "./card";

export abstract class LiveTools {
  readonly #cards = new WeakMap<Element, Card>();

  /** Each holder of these tools has the class `className`. */
  constructor(
    readonly table: Table,
    private readonly className: string,
  ) {
    const drawAll = () => {
      for (const holder of document.getElementsByClassName(className)) this.#draw(holder);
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
      this.#cards.set(holder, card);
      this.#draw(holder);
    };
    return html`<div class="bleedout-live-tools ${this.className}" ${ref(hold)}></div>`;
  }

  #draw(holder: Element): void {
    const card = this.#cards.get(holder);
    if (!card) return;
    const lines = card.lines.filter(({ withdrawn }) => !withdrawn);
    const rows = lines.map((line) => this.rows(line, card, lines.length > 1));
    render(rows, holder as HTMLElement);
  }
}
