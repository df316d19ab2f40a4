import { findActor } from "../actors/identity";
import { publicName } from "../actors/public-name";
import { isPlayerStep } from "../actors/rights";
import type { Result } from "../client/protocol";
import type { Step } from "../client/types";
import { withoutProof } from "../outbox/player-claims";
import type { Table } from "../table/table";
import { say } from "../words";
import { creatureIdsIn, namedIn, presentUuidsIn } from "./uuids";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "bleedout.preCommand": (steps: Step[]) => boolean | undefined;
    }
  }
}

function idsOf(step: Step): string[] {
  return "who" in step && step.who ? [step.who].flat() : [];
}

/**
 * Sends steps as one command where this browser has the service, and otherwise saves them on
 * their actors as pending hits. Only the first way has a result.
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
  if (table.client?.connection !== "online") {
    await saveOnActors(table, steps);
    return null;
  }
  await table.track(steps.flatMap(namedIn).flatMap((id) => findActor(id) ?? []));
  return table.command(steps.map(withoutProof), { origin: "gm", reason });
}

/** Everything is checked before anything is sent, so that a refusal leaves nothing half done. */
async function saveOnActors(table: Table, steps: Step[]): Promise<void> {
  const { isGM } = game.user;
  const { manifest } = table;
  const byActor = new Map<Actor, Step[]>();
  for (const step of steps) {
    const isGmStep = manifest && !isPlayerStep(manifest, step.do);
    if (!isGM && isGmStep) throw new Error(say("api.gm_step", { step: step.do }));
    if (!isGM && "dice" in step) throw new Error(say("api.gm_dice"));
    const ids = idsOf(step);
    if (ids.length === 0) throw new Error(say(isGM ? "outage.not_sent" : "api.nobody"));
    for (const id of ids) {
      const actor = findActor(id);
      if (!actor?.isOwner)
        throw new Error(
          say("api.not_owner", { who: actor ? (publicName(id) ?? say("chat.someone")) : id }),
        );
      byActor.set(actor, [...(byActor.get(actor) ?? []), { ...step, who: undefined } as Step]);
    }
  }
  await Promise.all([...byActor].map(([actor, own]) => table.save(actor, own)));
}
