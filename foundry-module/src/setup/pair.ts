import { wireName } from "../actors/in-play";
import { listWorlds, type Outage } from "../client/link";
import { makeWorld } from "../client/new-world";
import { type Pairing, parsePairing } from "../client/pairing";
import type { Manifest, RulesetSummary } from "../client/protocol";
import { stepsFollowing } from "../outbox/steps";
import { gameSystem } from "../systems";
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

const explain = (pairing: Pairing) => async (cause: Outage | Error) => {
  if (cause instanceof Error) throw cause;
  throw new PairingError(await diagnose(pairing.address, cause), pairing.address);
};

/** Players expect to press that button, and only there do advantage and Bless count. */
const isRolledFromSheet = (manifest: Manifest) =>
  !!gameSystem().hasDeathSaves && stepsFollowing(manifest, "saved").length > 0;

/** Tries a pairing string, and returns it with what the service has. Saves nothing. */
export async function askService(text: string) {
  if (!game.user.isGM) throw new Error(say("api.gm_only"));
  const pairing = parsePairing(text);
  if (!pairing) throw new PairingError("no-string");
  const { worlds, rulesets } = await listWorlds(pairing).catch(explain(pairing));
  return { pairing, rulesets, known: worlds.find(({ id }) => id === game.world.id) };
}

/**
 * `chosen` defaults to the service's first ruleset. Returns the one that the world plays. It
 * and its options stay as they were if the service knows the world already.
 */
export async function pair(
  table: Table,
  { pairing, rulesets, known }: Awaited<ReturnType<typeof askService>>,
  chosen = rulesets[0]?.name ?? "",
  options: Record<string, unknown> = {},
): Promise<RulesetSummary> {
  const find = (ruleset: string) => {
    const found = rulesets.find(({ name }) => name === ruleset);
    if (found) return found;
    const installed = rulesets.map(({ name }) => name).join(", ");
    throw new Error(say("api.no_ruleset", { ruleset, installed }));
  };
  const wanted = find(chosen);
  const played = known ? find(known.ruleset) : wanted;
  if (!known && Object.keys(options).length > 0) {
    const world = { id: game.world.id, title: wireName(game.world.title), ruleset: played.name };
    const user = wireName(game.user.name);
    await makeWorld(pairing, world, options, user, isRolledFromSheet).catch(explain(pairing));
  }
  await table.pair(pairing, played.name);
  return played;
}
