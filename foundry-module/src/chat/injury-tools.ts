/** The GM's buttons for the injuries that a card names, for as long as the creatures have them. */
import { html, nothing, render } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { sayDaysLeft } from "../widgets/injuries";
import type { Windows } from "../windows";
import { say } from "../words";
import type { Card } from "./card";

export class InjuryTools {
  readonly #cards = new WeakMap<Element, Card>();

  constructor(
    readonly table: Table,
    readonly windows: Windows,
  ) {
    const drawAll = () => {
      for (const holder of document.getElementsByClassName("bleedout-injury-tools")) {
        this.#draw(holder);
      }
    };
    table.on("client", (client) => {
      client.on("welcome", drawAll);
      client.on("changes", drawAll);
    });
  }

  template(card: Card): unknown {
    if (card.undone || !card.lines.some(({ injuries }) => injuries)) return nothing;
    const hold = (holder?: Element) => {
      if (!holder) return;
      this.#cards.set(holder, card);
      this.#draw(holder);
    };
    return html`<div class="bleedout-injury-tools" ${ref(hold)}></div>`;
  }

  #draw(holder: Element): void {
    const lines = this.#cards.get(holder)?.lines.filter(({ withdrawn }) => !withdrawn);
    const rows = lines?.flatMap(({ who, injuries = [] }) =>
      injuries.map((name) => this.#row(who, name, lines.length > 1)),
    );
    if (rows) render(rows, holder as HTMLElement);
  }

  #row(who: string, name: string, isOneOfMany: boolean): unknown {
    const creature = this.table.client?.creatures.get(who);
    const injury = creature?.injuries.find((each) => each.name === name);
    if (!creature || !injury || creature.view.conditions.includes("dead")) return nothing;
    const send = (step: string) =>
      button(say(`injuries.${step}`), () =>
        this.table.command([{ do: step, who, name }], { origin: "gm" }),
      );
    const edit = () => this.windows.panel.show({ creature: who, section: "injuries" });
    const label = isOneOfMany ? `${creature.details.name} · ${name}` : name;
    return html`<div class="bleedout-tools" role="group" aria-label=${label}>
      <small>${label} · ${sayDaysLeft(injury)}</small>
      ${send("reroll_injury")} ${send("mend")} ${button(say("chat.injury.edit"), edit)}
    </div>`;
  }
}
