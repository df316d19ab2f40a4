/** What a player may do, and what only the GM may. */
import type { Manifest } from "../client/protocol";
import type { Toggle } from "../systems/game-system";

/** Whether a player may send this step for an actor that they own. They may answer only rolls. */
export function isPlayerStep(manifest: Manifest, step: string): boolean {
  return ["slept", "answer", "treat"].includes(step) || manifest.steps[step]?.by_player === true;
}

/** The override that brings a condition about, if there is one. */
export function fateOf(manifest: Manifest | null, condition: string) {
  return condition === "dead" ? "kill" : manifest?.conditions[condition]?.fate;
}

/** What it means when a user clicks a condition on or off. Null if it is not theirs to click. */
export function stepForToggle(manifest: Manifest | null, toggle: Toggle, byGm: boolean) {
  const { condition, on, fromInjury } = toggle;
  if (fromInjury) return null;
  if (!byGm) {
    const step = manifest?.conditions[condition]?.ended_by;
    return step && !on ? { do: step } : null;
  }
  if (on) return { do: "override", fate: fateOf(manifest, condition) };
  if (condition === "dead") return { do: "override", fate: "revive" };
  // One that the game system adds to ours, as it adds Staggered to Disabled, goes only with ours.
  if (manifest && !manifest.conditions[condition]) return null;
  return { do: "override", force: { [condition]: false } };
}
