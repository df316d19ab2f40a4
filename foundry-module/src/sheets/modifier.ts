/** The number that a ruleset adds to some of an actor's abilities, such as a wound's penalty. */
import { discard, fixedId, numberAt, read, type UpdateData } from "../foundry/api";
import { say } from "../words";
import { LEVEL_ID } from "./statuses";

export const BUFF_ID = fixedId("penalty");
export const MODIFIER_ICON = "icons/svg/downgrade.svg";

export interface EffectChange {
  key: string;
  type: "add" | "override";
  value: string;
  /** How many points it takes off the score. */
  points: number;
}

/** The changes that our effect is making now. */
function activeChanges(actor: Actor): EffectChange[] {
  const effect = actor.effects.get(LEVEL_ID);
  return (effect?.active && read<EffectChange[]>(effect, "flags.bleedout.changes")) || [];
}

/** The score at this path as it would be without our modifier. */
export function unmodified(actor: Actor, path: string): number | undefined {
  const score = numberAt(actor, path);
  const change = activeChanges(actor).find(({ key }) => key === path);
  if (score === undefined || !change) return score;
  return change.type === "override" ? numberAt(actor._source, path) : score + change.points;
}

/** No score is taken below 1. */
export function modifierChanges(actor: Actor, paths: string[], amount: number): EffectChange[] {
  return paths.flatMap((key): EffectChange[] => {
    const score = unmodified(actor, key) ?? 0;
    const points = Math.min(-amount, Math.max(0, score - 1));
    if (points === 0) return [];
    if (typeof read(actor, key) === "number") {
      return [{ key, type: "add", value: String(-points), points }];
    }
    // Foundry adds to text by joining it: "14" and "-2" make "14-2".
    const isStored = numberAt(actor._source, key) !== undefined;
    return isStored ? [{ key, type: "override", value: String(score - points), points }] : [];
  });
}

/** Whether an update sets a score that our effect changes, which may then need working out again. */
export function setsModifiedScore(actor: Actor, changes: object): boolean {
  return activeChanges(actor).some(({ key }) => read(changes, key) !== undefined);
}

/** For a sheet that sends back the scores that it shows, and so would store the modifier for good. */
export function dropModifiedScores(actor: Actor, changes: object): void {
  for (const { key } of activeChanges(actor)) {
    if (numberAt(changes, key) === numberAt(actor, key)) discard(changes, key);
  }
}

export function buffItem(amount: number, img: string, system: UpdateData): UpdateData {
  return {
    _id: BUFF_ID,
    type: "buff",
    name: say("modifier.name"),
    img,
    flags: { bleedout: { penalty: amount } },
    system: { active: true, hideFromToken: true, ...system },
  };
}
