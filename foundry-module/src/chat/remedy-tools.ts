/** The GM's button for a rest that fell short, for as long as that rest can be played again. */
import { html, nothing } from "lit";

import { button } from "../widgets/button";
import { say } from "../words";
import type { Card, CardLine } from "./card";
import { LiveTools } from "./live-tools";

export class RemedyTools extends LiveTools {
  protected mayHaveTools({ isRest }: Card): boolean {
    return !!isRest;
  }

  protected rows({ who, seq }: CardLine, { action }: Card, isOneOfMany: boolean): unknown {
    const { name, remedy } = this.table.client?.creatures.get(who)?.details ?? {};
    if (!remedy || remedy.seq < action || remedy.seq > seq) return nothing;
    const send = () =>
      this.table.command([{ do: "remedy_rest", who, remedy: remedy.name }], { origin: "gm" });
    return html`<div class="bleedout-tools" role="group" aria-label=${name}>
      ${isOneOfMany ? html`<small>${name}</small>` : nothing}
      ${button(say(`remedy.${remedy.name}`), send, { hint: say("remedy.hint") })}
    </div>`;
  }
}
