/** What is the GM's alone to do. */
import type { RuleStep } from "../service/protocol";
import type { Entry } from "./entry";

/** What a player may send for an actor that they own. The service lets them answer only rolls. */
export const PLAYER_STEPS: ReadonlySet<string> = new Set([
  "damage",
  "correct",
  "restore",
  "cure",
  "slept",
  "exert",
  "act",
  "stand",
  "answer",
]);

export function needsGm({ steps }: Entry): boolean {
  return steps.some((step) => !PLAYER_STEPS.has(step.do) || "dice" in step);
}

/** What it means when a user takes one of our conditions off. Null if it is not theirs to take. */
export function stepForRemoval(condition: string, byGm: boolean): RuleStep | null {
  if (!byGm) return condition === "prone" ? { do: "stand" } : null;
  if (condition === "dead") return { do: "override", fate: "revive" };
  return { do: "override", force: { [condition]: false } };
}
