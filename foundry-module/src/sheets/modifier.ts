/** The two ways in which systems take a penalty to Strength and Dexterity. */

import { type Changes, discard, fixedId, numberAt, read } from "../foundry/api";
import { say } from "../words";
import { type EffectChange, woundChanges } from "./effects";
import { ICONS } from "./statuses";

export const PENALISED = ["str", "dex"] as const;
export const BUFF_ID = fixedId("penalty");

export type Penalty = {
  /** Paths of the numbers that the penalty lowers, by which "Check this world" reads it back. */
  paths(): string[];
} & (
  | { by: "effect" }
  /** For systems that total their items' changes and ignore effects. */
  | { by: "buff"; system(penalty: number): Changes }
);

/** The score at this path as it would be without our penalty. */
export function unpenalised(actor: Actor, path: string): number | undefined {
  const score = numberAt(actor, path);
  const change = woundChanges(actor).find(({ key }) => key === path);
  if (score === undefined || !change) return score;
  return change.type === "override" ? numberAt(actor._source, path) : score + change.points;
}

export function penaltyChanges(actor: Actor, way: Penalty, penalty: number): EffectChange[] {
  if (way.by !== "effect") return [];
  return way.paths().flatMap((key): EffectChange[] => {
    const score = unpenalised(actor, key) ?? 0;
    const points = Math.min(-penalty, score - 1);
    if (points <= 0) return [];
    if (typeof read(actor, key) === "number") {
      return [{ key, type: "add", value: `-${points}`, points }];
    }
    // Foundry adds to text by joining it: "14" and "-2" make "14-2".
    const isStored = numberAt(actor._source, key) !== undefined;
    return isStored ? [{ key, type: "override", value: String(score - points), points }] : [];
  });
}

/** Whether an update sets a score that our effect lowers, which may then need working out again. */
export function setsPenalisedScore(actor: Actor, changes: object): boolean {
  return woundChanges(actor).some(({ key }) => read(changes, key) !== undefined);
}

/** For a sheet that sends back the scores that it shows, and so would store the penalty for good. */
export function dropPenalisedScores(actor: Actor, changes: object): void {
  for (const { key } of woundChanges(actor)) {
    if (numberAt(changes, key) === numberAt(actor, key)) discard(changes, key);
  }
}

export function buffItem(penalty: number, system: Changes): Changes {
  return {
    _id: BUFF_ID,
    type: "buff",
    name: say("system.penalty.name"),
    img: `${ICONS}/wound-serious.svg`,
    flags: { bleedout: { penalty } },
    system: { active: true, hideFromToken: true, ...system },
  };
}
