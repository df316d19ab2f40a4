import { html, nothing, type TemplateResult } from "lit";
import type { Manifest } from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { bar, type Pool, poolBar, poolsOf } from "../../widgets/pools";
import { numeral, say } from "../../words";
import { waitingView } from "./waiting";

function poolRow(pool: Pool, view: View): TemplateResult {
  const { name, label, value, max, overflow } = pool;
  const count = overflow ? Number(view[overflow]) : 0;
  const temporary = html`<i title=${say("pool.temp_hp")}>+${view.temp_hp}</i>`;
  const figures = count
    ? html`<b class="deadly">${say(`overflow.${overflow}`, { count })}</b>`
    : html`<b>${numeral(value)}</b>/${max}${name === "hp" && view.temp_hp ? temporary : nothing}`;
  return html`<div class="pool" data-pool=${name}>
    <span class="label" title=${say(`pool.${name}`)}>${label}</span>
    ${count ? bar({ deadly: count / max }) : poolBar(pool, view)}
    <span class="figures">${figures}</span>
  </div>`;
}

/** How much of the way from 0 hit points to death is left. */
function deathRow({ hp }: View, deathAt: number | null): unknown {
  if (!deathAt || hp > 0) return nothing;
  return html`<div class="pool" data-pool="death">
    <span class="label"></span>${bar({ deadly: 1 - hp / deathAt })}
    <span class="figures">${say("panel.death_at", { hp: numeral(deathAt) })}</span>
  </div>`;
}

export function pools(manifest: Manifest, creature: Creature): TemplateResult {
  const view = waitingView(creature);
  return html`<div class="pools">
    ${poolsOf(manifest, view).map((pool) => poolRow(pool, view))}
    ${deathRow(view, creature.details.status.death_at)}
  </div>`;
}
