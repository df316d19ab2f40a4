import { html, LitElement } from "lit";
import type { ServiceClient } from "../service/client";
import type { Panel, PanelHost, Place } from "./host";

export class PanelElement extends LitElement implements Panel {
  theme: Panel["theme"] = null;
  place: Place = { tab: "creatures" };

  constructor(
    readonly client: ServiceClient,
    readonly host: PanelHost,
  ) {
    super();
  }

  show(place: Place): void {
    this.place = place;
  }

  override render() {
    return html`${this.client.world?.title}`;
  }
}
