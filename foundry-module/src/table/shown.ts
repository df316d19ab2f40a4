import type { Deadline, RollPrompt } from "../service/protocol";
import type { Creature, View } from "../service/types";
import { isRecord, readFlag } from "./flags";
import { creatureIdOf } from "./identity";
import { PLAYER_STEPS } from "./rights";

/** What a player may see of their own character. An NPC never has it. */
export interface Shown {
  /** A copy of an actor, or its unlinked token, has its flags too; the uuid tells them apart. */
  actor: string;
  view: View;
  deadline: Deadline | null;
  prompt: RollPrompt | null;
  /** The steps that apply now, of those that a player may send. */
  steps: string[];
  roundSeconds: number;
  survives?: number;
}

export function shownOf(actor: Actor): Shown | null {
  const shown = readFlag(actor, "shown");
  return isRecord(shown) && shown.actor === creatureIdOf(actor)
    ? (shown as unknown as Shown)
    : null;
}

export function shownFor(
  { id, view, details: { player, status, prompt } }: Creature,
  roundSeconds: number,
  survives?: number,
): Shown | null {
  if (!player) return null;
  return {
    actor: id,
    view,
    deadline: status.deadline,
    prompt: prompt?.kind === "roll" ? prompt : null,
    steps: status.steps.filter((step) => PLAYER_STEPS.has(step)),
    roundSeconds,
    ...(survives !== undefined && { survives }),
  };
}
