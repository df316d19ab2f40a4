import { installChat } from "../chat";
import { installDock } from "../dock/dock";
import { sayError, warn } from "../foundry/notify";
import { installHud } from "../hud/hud";
import { createApi } from "../macros/api";
import { entryForMacros } from "../macros/uuids";
import { eachClient } from "../table/follow";
import type { Table } from "../table/table";
import { onButtonFailure } from "../widgets/button";
import { createWindows } from "../windows";
import { installControls } from "./controls";

/** Everything that a GM or a player sees of Bleedout in Foundry. Call during `init`. */
export function installUi(table: Table): void {
  onButtonFailure((error) => warn(sayError(error)));
  const windows = createWindows(table);
  installControls(table, windows);
  installDock(table, windows);
  installHud(table, windows);
  installChat(table);
  table.on("trouble", (text) => warn(text, { permanent: true }));

  const api = createApi(table, windows);
  Object.assign(game.modules.get("bleedout") ?? {}, { api });
  Hooks.once("ready", () => Hooks.callAll("bleedout.ready", api));
  eachClient(table, (client) =>
    client.on("changes", ({ changes, repeat }) => {
      if (!repeat) Hooks.callAll("bleedout.changed", entryForMacros(changes));
    }),
  );
}
