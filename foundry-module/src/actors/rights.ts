/** What a player may do, and what only the GM may. */
import type { Manifest } from "../client/protocol";
import type { Toggle } from "../systems/game-system";

/** Whether a player may send this step for an actor that they own. They may answer only rolls. */
export function isPlayerStep(manifest: Manifest, step: string): boolean {
  return step === "slept" || step === "answer" || manifest.steps[step]?.by_player === true;
}

/** What it means when a user clicks a condition on or off. Null if it is not theirs to click. */
export function stepForToggle(manifest: Manifest | null, { condition, on }: Toggle, byGm: boolean) {
  if (!byGm) {
    const step = manifest?.conditions[condition]?.ended_by;
    return step && !on ? { do: step } : null;
  }
  if (condition === "dead") return { do: "override", fate: on ? "kill" : "revive" };
  return { do: "override", force: { [condition]: on } };
}
