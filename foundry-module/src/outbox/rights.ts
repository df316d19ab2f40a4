/** What is the GM's alone to do. */
import type { RuleStep } from "../client/protocol";
import type { Toggle } from "../systems/adapter";
import type { Entry } from "./pending-hit";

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

/** What it means when a user clicks a condition on or off. Null if it is not theirs to click. */
export function stepForToggle({ condition, on }: Toggle, byGm: boolean): RuleStep | null {
  if (!byGm) return condition === "prone" && !on ? { do: "stand" } : null;
  if (condition === "dead") return { do: "override", fate: on ? "kill" : "revive" };
  return { do: "override", force: { [condition]: on } };
}
