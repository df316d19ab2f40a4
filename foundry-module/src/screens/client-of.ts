import type { ServiceClient } from "../client/client";
import type { Table } from "../table/table";
import { say } from "../words";

/** The connection to the service, or an error that says why this browser has none. */
export function clientOf({ client }: Table): ServiceClient {
  if (!client) throw new Error(say(game.user.isGM ? "api.unpaired" : "api.gm_only"));
  return client;
}

/** Foundry draws the chat log before the service has answered. */
export function whenOnline(table: Table): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (table.client?.connection !== "online") return;
      stopListening();
      resolve();
    };
    const stopListening = table.on("state", check);
    check();
  });
}
