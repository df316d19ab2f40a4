/** The two ways in which systems take a penalty to Strength and Dexterity. */
import { say } from "../words";
import { type EffectChange, fixedId, woundChangeAt } from "./effects";
import { type Changes, numberAt, read } from "./foundry";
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
  const change = woundChangeAt(actor, path);
  if (score === undefined || !change) return score;
  return change.type === "add" ? score - Number(change.value) : numberAt(actor._source, path);
}

export function penaltyChanges(actor: Actor, paths: string[], penalty: number): EffectChange[] {
  return paths.flatMap((key): EffectChange[] => {
    const score = unpenalised(actor, key);
    if (score === undefined || score <= 1 || penalty === 0) return [];
    const lowered = Math.max(1, score + penalty);
    // Foundry adds to text by joining it: "14" and "-2" make "14-2".
    const isText = typeof read(actor, key) === "string";
    return isText && numberAt(actor._source, key) !== undefined
      ? [{ key, type: "override", value: String(lowered) }]
      : [{ key, type: "add", value: String(lowered - score) }];
  });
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
