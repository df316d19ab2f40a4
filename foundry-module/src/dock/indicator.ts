import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { until } from "lit/directives/until.js";
import type { ServiceClient } from "../client/client";
import { diagnose } from "../setup/diagnosis";
import { openSystemWindow } from "../setup/system-menu";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { icon } from "../widgets/icons";
import { outageText } from "../widgets/outage";
import type { Windows } from "../windows";
import { say } from "../words";
import { type Need, Needs } from "./needs";

function stateOf(client: ServiceClient | null) {
  if (!client) return "unpaired";
  const { health } = client;
  if (health === "connecting" || health === "unresponsive") return health;
  if (health === "unreachable") return "offline";
  if (health !== "online") return "refused";
  if (client.storageFailure) return "cannot-save";
  if (client.world?.settings.paused) return "paused";
  return client.lease ? "online" : "standby";
}

/** The GM's one indicator, and the tray above it, which unfolds when something new needs them. */
export class Indicator {
  readonly #needs: Needs;
  #unfolded: "by-hand" | "by-need" | null = null;
  /** The keys of the present needs, and whether each was put aside. */
  #known = new Map<string, boolean>();

  constructor(
    readonly table: Table,
    readonly windows: Windows,
    readonly redraw: () => void,
  ) {
    this.#needs = new Needs(table, windows);
  }

  template() {
    const { client, waiting, differences } = this.table;
    const needs = this.#notice(this.#needs.list());
    const state = stateOf(client);
    const isHeldUp = client?.health !== "online" || client.storageFailure || differences.length > 0;
    const stateText = say(`dock.state.${state}`);
    const waitingText = waiting > 0 && isHeldUp ? say("dock.waiting", { count: waiting }) : "";
    const needsText = needs.length > 0 ? say("dock.needs", { count: needs.length }) : "";
    const click = () => {
      if (!client) return this.windows.pairing.open();
      this.#unfolded = this.#unfolded ? null : "by-hand";
      return this.redraw();
    };
    return html`
      <button type="button" class="bleedout-indicator" data-state=${state}
        aria-label=${[stateText, waitingText, needsText].filter(Boolean).join(", ")}
        aria-expanded=${client ? !!this.#unfolded : nothing} @click=${click}>
        ${icon("blood")}
        <span role="status">
          ${stateText} ${waitingText && html`<small>${waitingText}</small>`}
        </span>
        ${
          needsText
            ? html`<span class="bleedout-count" role="img" aria-label=${needsText}>${needs.length}</span>`
            : nothing
        }
      </button>
      ${client && this.#unfolded ? this.#tray(client, needs) : nothing}
    `;
  }

  /** Returns the needs that were not put aside. */
  #notice(all: Need[]): Need[] {
    if (all.some(({ key, quiet }) => !quiet && !this.#known.has(key))) this.#unfolded ??= "by-need";
    this.#known = new Map(all.map(({ key }) => [key, this.#known.get(key) ?? false]));
    const needs = all.filter(({ key }) => !this.#known.get(key));
    if (needs.every(({ quiet }) => quiet) && this.#unfolded === "by-need") this.#unfolded = null;
    return needs;
  }

  #tray(client: ServiceClient, needs: Need[]) {
    const { panel, pairing } = this.windows;
    return html`<section class="bleedout-tray" aria-label=${say("dock.tray")} aria-live="polite">
      ${repeat(
        needs,
        ({ key }) => key,
        (need) => this.#need(need),
      )}
      ${
        this.#unfolded === "by-hand"
          ? html`${this.#connection(client)}
            <footer class="bleedout-buttons">
              ${button(say("dock.panel"), () => panel.show())}
              ${button(say("dock.system"), () => openSystemWindow())}
              ${button(say("dock.pairing"), () => pairing.open())}
            </footer>`
          : nothing
      }
    </section>`;
  }

  #need({ key, text, detail, grave, choices, optional }: Need) {
    const putAside = () => {
      this.#known.set(key, true);
      this.redraw();
    };
    return html`<div class="bleedout-note" data-tone=${grave ? "grave" : "hurt"}>
      <strong>${text}</strong>
      ${detail ? html`<span>${detail}</span>` : nothing}
      <div class="bleedout-buttons">
        ${Object.entries(choices).map(([label, work], place) =>
          button(say(`need.${label}`), work, {
            kind: grave && place === 0 ? "primary" : undefined,
          }),
        )}
        ${optional ? button(say("need.later"), putAside) : nothing}
      </div>
    </div>`;
  }

  #connection(client: ServiceClient) {
    const {
      health,
      outageReason,
      pairing: { address },
    } = client;
    if (health === "online" || health === "connecting") {
      return html`<p>${say(`dock.about.${stateOf(client)}`, { address })}</p>`;
    }
    const explain = async () => outageText(await diagnose(address, health), address, outageReason);
    return html`<div class="bleedout-note" data-tone="grave">
        ${guard([client, health], () => until(explain(), say("dock.diagnosing")))}
      </div>
      <p>${say("dock.about.offline")}</p>`;
  }
}
