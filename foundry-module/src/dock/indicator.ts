import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { until } from "lit/directives/until.js";
import type { ServiceClient } from "../client/client";
import { diagnose } from "../setup/diagnosis";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { icon } from "../widgets/icons";
import { outageText } from "../widgets/outage";
import type { Windows } from "../windows";
import { say } from "../words";
import { type Notice, noticesOf } from "./notices";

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

/** The GM's one indicator, and the tray above it, which opens when there is a new notice. */
export class Indicator {
  #opened: "by-click" | "by-notice" | null = null;
  /** Has the key of every current notice. */
  #dismissed = new Map<string, boolean>();

  constructor(
    readonly table: Table,
    readonly windows: Windows,
    readonly redraw: () => void,
  ) {}

  template() {
    const { client, pendingHits: count, differences } = this.table;
    const notices = this.#update([...noticesOf(this.table, this.windows)]);
    const state = stateOf(client);
    const isHeldUp = client?.health !== "online" || client.storageFailure || differences.length > 0;
    const stateText = say(`dock.state.${state}`);
    const waitingText = count > 0 && isHeldUp ? say("dock.waiting", { count }) : "";
    const noticesText = notices.length > 0 ? say("dock.needs", { count: notices.length }) : "";
    const click = () => {
      if (!client) return this.windows.pairing.open();
      this.#opened = this.#opened ? null : "by-click";
      return this.redraw();
    };
    return html`
      <button type="button" class="bleedout-indicator" data-state=${state}
        aria-label=${[stateText, waitingText, noticesText].filter(Boolean).join(", ")}
        aria-expanded=${client ? !!this.#opened : nothing} @click=${click}>
        ${icon("blood")}
        <span role="status">
          ${stateText} ${waitingText && html`<small>${waitingText}</small>`}
        </span>
        ${
          noticesText
            ? html`<span class="bleedout-count" role="img" aria-label=${noticesText}>${notices.length}</span>`
            : nothing
        }
      </button>
      ${client && this.#opened ? this.#tray(client, notices) : nothing}
    `;
  }

  /** Opens or closes the tray to suit the notices, and returns those not dismissed. */
  #update(all: Notice[]): Notice[] {
    if (all.some(({ key, quiet }) => !quiet && !this.#dismissed.has(key)))
      this.#opened ??= "by-notice";
    this.#dismissed = new Map(all.map(({ key }) => [key, this.#dismissed.get(key) ?? false]));
    const notices = all.filter(({ key }) => !this.#dismissed.get(key));
    if (notices.every(({ quiet }) => quiet) && this.#opened === "by-notice") this.#opened = null;
    return notices;
  }

  #tray(client: ServiceClient, notices: Notice[]) {
    const { panel, pairing, system } = this.windows;
    return html`<section class="bleedout-tray" aria-label=${say("dock.tray")} aria-live="polite">
      ${repeat(
        notices,
        ({ key }) => key,
        (notice) => this.#notice(notice),
      )}
      ${
        this.#opened === "by-click"
          ? html`${this.#connection(client)}
            <footer class="bleedout-buttons">
              ${button(say("dock.panel"), () => panel.show())}
              ${button(say("system.menu.label"), () => system.open())}
              ${button(say("pairing.menu_name"), () => pairing.open())}
            </footer>`
          : nothing
      }
    </section>`;
  }

  #notice({ key, title, detail, grave, choices = [], optional }: Notice) {
    const dismiss = () => {
      this.#dismissed.set(key, true);
      this.redraw();
    };
    return html`<div class="bleedout-note" data-tone=${grave ? "grave" : "hurt"}>
      <strong>${title}</strong>
      ${detail ? html`<span>${detail}</span>` : nothing}
      <div class="bleedout-buttons">
        ${choices.map(({ label, run }, place) =>
          button(label, run, { kind: grave && place === 0 ? "primary" : undefined }),
        )}
        ${optional ? button(say("notice.later"), dismiss) : nothing}
      </div>
    </div>`;
  }

  #connection(client: ServiceClient) {
    const { health, outageReason } = client;
    const { address } = client.pairing;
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
