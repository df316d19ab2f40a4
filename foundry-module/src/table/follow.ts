/** How screens reach the table's connection, and follow changes to it. */
import { coalesce } from "../foundry/coalesce";
import type { Table } from "./table";

/** Most hits are painted within this time. A redraw in the middle of one would only delay it. */
const HIT_MS = 50;

/** Redraws, at most once a frame, when the table, the service or a character's flags change. */
export function redrawOnChange(table: Table, redraw: () => void): () => void {
  const schedule = coalesce(redraw, (draw) =>
    requestAnimationFrame(() => (table.pendingHits > 0 ? setTimeout(draw, HIT_MS) : draw())),
  );
  table.on("state", schedule);
  table.on("client", (client) => {
    client.on("connection", schedule);
    client.on("health", schedule);
    client.on("changes", schedule);
  });
  Hooks.on("updateActor", schedule);
  Hooks.on("controlToken", schedule);
  return schedule;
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

/** Has one GM's browser do `work` when Bleedout is switched off for the world. */
export function onLeave(table: Table, work: () => void): void {
  let wasOn = false;
  table.on("state", () => {
    if (wasOn && !table.ruleset && game.user.isActiveGM) work();
    wasOn = table.ruleset !== null;
  });
}
