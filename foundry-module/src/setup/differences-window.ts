import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { stampOf } from "../actors/flags";
import { findActor } from "../actors/identity";
import { LitWindow } from "../foundry/lit-window";
import type { Difference } from "../reconcile/differences";
import type { Pools } from "../sheets/pools";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { badges, lookOf } from "../widgets/view";
import { say } from "../words";

type Side = "sheet" | "service";

function sayHitPoints({ hp, max, temp }: Pools): string {
  return say(temp ? "differences.pools_temp" : "differences.pools", { hp, max, temp });
}

export class DifferencesWindow extends LitWindow {
  constructor(readonly table: Table) {
    super({ id: "differences", title: "differences.title", width: 640 });
    table.on("state", () => {
      if (table.differences.length > 0) this.refresh();
      else if (this.rendered) void this.close();
    });
  }

  protected template() {
    const { differences } = this.table;
    const known = differences.filter(({ service }) => service);
    return html`<div class="bleedout-stack">
      <p>${say("differences.intro")}</p>
      <div class="bleedout-scroll">
        <table class="bleedout-differences">
          <thead><tr>
            <th scope="col">${say("differences.creature")}</th>
            <th scope="col">${say("differences.sheet")}</th>
            <th scope="col">${say("differences.service")}</th>
          </tr></thead>
          <tbody>
            ${repeat(
              differences,
              ({ id }) => id,
              (difference) => html`<tr>
                <th scope="row">${difference.name}</th>
                ${this.#side(difference, "sheet")}${this.#side(difference, "service")}
              </tr>`,
            )}
          </tbody>
        </table>
      </div>
      ${known.length < differences.length ? html`<small>${say("differences.afresh")}</small>` : ""}
      <footer class="bleedout-buttons">
        ${button(say("differences.all_sheet"), () => this.#keep(differences, "sheet"))}
        ${button(say("differences.all_service"), () => this.#keep(known, "service"), {
          disabled: known.length === 0,
        })}
      </footer>
    </div>`;
  }

  #side(difference: Difference, side: Side) {
    const pools = difference[side];
    if (!pools) return html`<td><small>${say("differences.unknown")}</small></td>`;
    const name = say(`differences.keep_${side}`, { name: difference.name });
    return html`<td><div>
      <span class="bleedout-badges"><span>${sayHitPoints(pools)}</span> ${this.#conditions(difference.id, side)}</span>
      ${button(say("differences.keep"), () => this.#keep([difference], side), { name })}
    </div></td>`;
  }

  /** Hit points alone may be the same on both sides, such as 0 with and without a grave wound. */
  #conditions(id: string, side: Side) {
    const actor = findActor(id);
    const view = this.table.client?.creatures.get(id)?.view;
    const { manifest } = this.table;
    if (!manifest) return null;
    if (side === "service") return view && badges(manifest, lookOf(manifest, view));
    return actor && badges(manifest, { wound: null, conditions: stampOf(actor)?.conditions ?? [] });
  }

  #keep(differences: Difference[], side: Side): unknown {
    const ids = differences.map(({ id }) => id);
    return this.table.writer?.settle(ids, side);
  }
}
