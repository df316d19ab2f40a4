import { html } from "lit";
import { findActor } from "../actors/identity";
import { readSheet } from "../actors/sheet";
import { portrait, showToken } from "../actors/tokens";
import { LitWindow } from "../foundry/lit-window";
import { rollTables } from "../foundry/roll-tables";
import { Panel, type Place } from "../panel";
import { statusNamed } from "../sheets/statuses";
import type { Table } from "../table/table";

export class PanelWindow extends LitWindow {
  #panel: Panel | null = null;

  constructor(readonly table: Table) {
    super({ id: "panel", title: "title", width: 860, height: 680 });
    table.on("client", () => {
      this.#panel = null;
      this.refresh();
    });
    table.on("state", () => {
      if (!table.client && this.rendered) void this.close();
    });
  }

  async show(place?: Place): Promise<void> {
    this.table.requireConnection();
    await this.open();
    if (place) this.#panel?.show(place);
  }

  protected template() {
    const { client } = this.table;
    if (client && !this.#panel) {
      this.#panel = new Panel(client, {
        sender: this.table,
        standalone: false,
        showToken,
        portrait,
        rollTables,
        hasCondition: (name) => statusNamed(name) !== undefined,
        readSheet(id, manifest) {
          const actor = findActor(id);
          return actor && readSheet(actor, manifest).sheet;
        },
      });
      // Foundry cannot see a field inside a shadow root, and would take typing for key bindings.
      this.#panel.dataset.keyboardFocus = "true";
    }
    return html`${this.#panel}`;
  }
}
