import type { ServiceClient } from "../client/client";
import { PanelElement } from "./element";
import type { Panel, PanelHost } from "./host";

export type { Panel, PanelHost, Place, Tab } from "./host";

customElements.define("bleedout-panel", PanelElement);

/** A live panel on the client's world. It fills the box it is put in, which needs a height. */
export function createPanel(client: ServiceClient, host: PanelHost): Panel {
  return new PanelElement(client, host);
}
