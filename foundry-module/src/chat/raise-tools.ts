/** The GM's offer to raise a creature whose healing was refused, for as long as it is dead. */
import { html, nothing } from "lit";

import { raiseButtons } from "../widgets/raising";
import type { Card, CardLine } from "./card";
import { LiveTools } from "./live-tools";

export class RaiseTools extends LiveTools {
  protected mayHaveTools({ note }: Card): boolean {
    return !!note?.ofHealing;
  }

  protected rows({ who }: CardLine, _card: Card, isOneOfMany: boolean): unknown {
    const { client, manifest } = this.table;
    const creature = client?.creatures.get(who);
    if (!manifest || !creature?.view.conditions.includes("dead")) return nothing;
    const { name } = creature.details;
    return html`<div class="bleedout-tools" role="group" aria-label=${name}>
      ${isOneOfMany ? html`<small>${name}</small>` : nothing}
      ${raiseButtons(manifest, (step) => this.table.command([{ ...step, who }], { origin: "gm" }))}
    </div>`;
  }
}
