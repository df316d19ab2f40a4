import { listWorlds, type Outage } from "../client/link";
import { parsePairing } from "../client/pairing";
import type { RulesetSummary } from "../client/protocol";
import type { Table } from "../table/table";
import { say } from "../words";
import { type Diagnosis, diagnose } from "./diagnosis";

export class PairingError extends Error {
  constructor(
    readonly problem: Diagnosis,
    readonly address = "",
  ) {
    super(["cause", "cure"].map((part) => say(`outage.${problem}.${part}`, { address })).join(" "));
  }
}

/** Tries a pairing string, and returns it with the service's worlds and rulesets. Saves nothing. */
export async function askService(text: string) {
  if (!game.user.isGM) throw new Error(say("api.gm_only"));
  const pairing = parsePairing(text);
  if (!pairing) throw new PairingError("no-string");
  const { worlds, rulesets } = await listWorlds(pairing).catch(async (outage: Outage) => {
    throw new PairingError(await diagnose(pairing.address, outage), pairing.address);
  });
  return { pairing, worlds, rulesets };
}

/**
 * `chosen` defaults to the service's first ruleset. Returns the one that the world plays, which
 * stays as it was if the service knows the world already.
 */
export async function pair(
  table: Table,
  { pairing, worlds, rulesets }: Awaited<ReturnType<typeof askService>>,
  chosen = rulesets[0]?.name ?? "",
): Promise<RulesetSummary> {
  const find = (ruleset: string) => {
    const found = rulesets.find(({ name }) => name === ruleset);
    if (found) return found;
    const installed = rulesets.map(({ name }) => name).join(", ");
    throw new Error(say("api.no_ruleset", { ruleset, installed }));
  };
  const wanted = find(chosen);
  const known = worlds.find(({ id }) => id === game.world.id);
  const played = known ? find(known.ruleset) : wanted;
  await table.pair(pairing, played.name);
  return played;
}
