import { findActor } from "../actors/identity";
import { publicName } from "../actors/public-name";
import type { Result } from "../client/protocol";
import type { Step } from "../client/types";
import { PLAYER_STEPS } from "../outbox/rights";
import type { Table } from "../table/table";
import { say } from "../words";
import { creatureIdsIn, namedIn, presentUuidsIn } from "./uuids";

function idsOf(step: Step): string[] {
  return "who" in step && step.who ? [step.who].flat() : [];
}

/**
 * Sends steps as one command where this browser has the service, and otherwise leaves them with
 * their actors for the GM's browser to relay. Only the first way has a result.
 */
export async function perform(
  table: Table,
  given: Step[],
  reason?: string,
): Promise<Result | null> {
  if (!table.ruleset) throw new Error(say("api.off"));
  const hooked = given.map(presentUuidsIn);
  if (!Hooks.call("bleedout.preCommand", hooked)) return null;
  const steps = hooked.map((step) => creatureIdsIn(step, given));
  const { client } = table;
  if (client?.connection !== "online") {
    await leaveWithActors(table, steps);
    return null;
  }
  await table.track(steps.flatMap(namedIn).flatMap((id) => findActor(id) ?? []));
  return client.command(steps, { origin: "gm", reason });
}

/** Everything is checked before anything is sent, so that a refusal leaves nothing half done. */
async function leaveWithActors(table: Table, steps: Step[]): Promise<void> {
  const isGM = game.user.isGM;
  const parcels = new Map<Actor, Step[]>();
  for (const step of steps) {
    if (!isGM && !PLAYER_STEPS.has(step.do)) throw new Error(say("api.gm_step", { step: step.do }));
    if (!isGM && "dice" in step) throw new Error(say("api.gm_dice"));
    const ids = idsOf(step);
    if (ids.length === 0) throw new Error(say(isGM ? "dock.not_sent" : "api.nobody"));
    for (const id of ids) {
      const actor = findActor(id);
      if (!actor?.isOwner)
        throw new Error(
          say("api.not_owner", { who: actor ? (publicName(id) ?? say("chat.someone")) : id }),
        );
      parcels.set(actor, [...(parcels.get(actor) ?? []), { ...step, who: undefined } as Step]);
    }
  }
  await Promise.all([...parcels].map(([actor, own]) => table.send(actor, own)));
}
