import { listWorlds, type Outage } from "../client/link";
import { parsePairing } from "../client/pairing";
import type { RulesetName } from "../client/types";
import type { Table } from "../table/table";
import { say } from "../words";
import { type Cause, diagnose } from "./diagnosis";

export const RULESETS: RulesetName[] = ["birthright", "novus"];

export class PairingError extends Error {
  constructor(
    readonly problem: Cause,
    readonly address = "",
  ) {
    super(["cause", "cure"].map((part) => say(`outage.${problem}.${part}`, { address })).join(" "));
  }
}

/**
 * Keeps nothing until the service has accepted the token. Resolves to the ruleset that the world
 * plays, which is the service's own if it knows the world already.
 */
export async function pair(table: Table, text: string, ruleset: RulesetName): Promise<RulesetName> {
  if (!game.user.isGM) throw new Error(say("api.gm_only"));
  if (!RULESETS.includes(ruleset)) throw new Error(say("api.no_ruleset", { ruleset }));
  const pairing = parsePairing(text);
  if (!pairing) throw new PairingError("no-string");
  const { worlds } = await listWorlds(pairing).catch(async (outage: Outage) => {
    throw new PairingError(await diagnose(pairing.address, outage), pairing.address);
  });
  const played = worlds.find(({ id }) => id === game.world.id)?.ruleset ?? ruleset;
  await table.pair(pairing, played);
  return played;
}
