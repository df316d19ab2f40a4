import { ServiceClient } from "./client";
import type { Outage } from "./link";
import type { Pairing } from "./pairing";
import type { WorldName } from "./protocol";

/**
 * Makes a world and sets its options, before anything can be played in it.
 * Rejects with the `Outage` or a `ServiceError`.
 */
export function makeWorld(
  pairing: Pairing,
  { id, title, ruleset }: WorldName,
  options: Record<string, unknown>,
  user: string,
): Promise<unknown> {
  const client = new ServiceClient(pairing, { role: "panel", world: id, title, ruleset }, user);
  return new Promise((resolve, reject: (cause: Outage | Error) => void) => {
    client.on("welcome", ({ seq, world }) => {
      // Another GM may have made it a moment ago, and their choice stands.
      const isOurs = seq === 0 && world.ruleset === ruleset;
      if (!isOurs || Object.keys(options).length === 0) return resolve(null);
      client.command([{ do: "ruleset", ruleset, options }]).then(resolve, reject);
    });
    client.on("health", () => {
      if (client.health !== "online" && client.health !== "connecting") reject(client.health);
    });
  }).finally(() => client.close());
}
