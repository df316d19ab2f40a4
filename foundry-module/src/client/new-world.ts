import { ServiceClient } from "./client";
import type { Outage } from "./link";
import type { Pairing } from "./pairing";
import type { Manifest, WorldName } from "./protocol";

/**
 * Makes a world and sets its options and who rolls, before anything can be played in it.
 * Rejects with the `Outage` or a `ServiceError`.
 */
export function makeWorld(
  pairing: Pairing,
  { id, title, ruleset }: WorldName,
  options: Record<string, unknown>,
  user: string,
  playersRoll?: (manifest: Manifest) => boolean,
): Promise<unknown> {
  const client = new ServiceClient(pairing, { role: "panel", world: id, title, ruleset }, user);
  return new Promise((resolve, reject: (cause: Outage | Error) => void) => {
    const setUp = async (manifest: Manifest) => {
      if (Object.keys(options).length) await client.command([{ do: "ruleset", ruleset, options }]);
      if (playersRoll?.(manifest)) await client.command([{ do: "settings", rolls: "players" }]);
    };
    client.on("welcome", ({ seq, world, manifest }) => {
      // Another GM may have made it a moment ago, and their choice stands.
      if (seq === 0 && world.ruleset === ruleset) setUp(manifest).then(resolve, reject);
      else resolve(null);
    });
    client.on("health", () => {
      if (client.health !== "online" && client.health !== "connecting") reject(client.health);
    });
  }).finally(() => client.close());
}
