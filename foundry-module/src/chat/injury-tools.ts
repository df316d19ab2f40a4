/** The GM's buttons for the injuries that a card names, for as long as the creatures have them. */
import { html, nothing } from "lit";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { sayDaysLeft } from "../widgets/injuries";
import type { Windows } from "../windows";
import { say } from "../words";
import type { Card, CardLine } from "./card";
import { LiveTools } from "./live-tools";

export class InjuryTools extends LiveTools {
  constructor(
    table: Table,
    readonly windows: Windows,
  ) {
    super(table);
  }

  protected mayHaveTools({ lines }: Card): boolean {
    return lines.some(({ injuries }) => injuries);
  }

  protected rows({ who, injuries = [] }: CardLine, _card: Card, isOneOfMany: boolean): unknown {
    return injuries.map((name) => this.#row(who, name, isOneOfMany));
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
