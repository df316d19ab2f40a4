/** What injuries, and a ruleset's modifier such as a wound's penalty, do to an actor's numbers. */
import { discard, fixedId, numberAt, read, type UpdateData } from "../foundry/api";
import { say } from "../words";

export const BUFF_ID = fixedId("penalty");
export const MODIFIER_ICON = "icons/svg/downgrade.svg";

/** An ability, or the path of its score, and what is added to it. */
export type Amount = [string, number];

export interface EffectChange {
  key: string;
  type: "add" | "multiply" | "override";
  value: string;
  /** How many points it takes off the score. */
  points: number;
}

/** The changes that our effects are making now. */
function activeChanges(actor: Actor): EffectChange[] {
  return actor.effects
    .filter(({ active }) => active)
    .flatMap((effect) => read<EffectChange[]>(effect, "flags.bleedout.changes") ?? []);
}

const pointsOff = (changes: EffectChange[]) => changes.reduce((sum, { points }) => sum + points, 0);

/** The score at this path as it would be without our effects. */
export function unmodified(actor: Actor, path: string): number | undefined {
  const score = numberAt(actor, path);
  const changes = activeChanges(actor).filter(({ key }) => key === path);
  if (score === undefined) return score;
  const isOverridden = changes.some(({ type }) => type === "override");
  return isOverridden ? numberAt(actor._source, path) : score + pointsOff(changes);
}

/** `result` is for a value that is stored as text: Foundry would make "14" and "-2" into "14-2". */
function fitted(actor: Actor, change: EffectChange, result: number): EffectChange[] {
  if (typeof read(actor, change.key) === "number") return [change];
  const isStored = numberAt(actor._source, change.key) !== undefined;
  return isStored ? [{ ...change, type: "override", value: String(result) }] : [];
}

function adding(key: string, amount: number): EffectChange {
  return { key, type: "add", value: String(amount), points: 0 - amount };
}

function takeOff(actor: Actor, key: string, points: number, result: number): EffectChange[] {
  return points ? fitted(actor, adding(key, -points), result) : [];
}

/** No score is taken below 1. */
const pointsFor = (amount: number, score: number) => Math.min(-amount, Math.max(0, score - 1));

export function modifierChanges(actor: Actor, paths: string[], amount: number): EffectChange[] {
  return paths.flatMap((key) => {
    const score = unmodified(actor, key) ?? 0;
    const points = pointsFor(amount, score);
    return takeOff(actor, key, points, score - points);
  });
}

/**
 * The changes of each injury, from its amounts by path. Together with each other and with the
 * ruleset's `modifier`, they take no score below 1.
 */
export function injuryChanges(
  actor: Actor,
  injuries: Amount[][],
  modifier: EffectChange[],
): EffectChange[][] {
  const scores = new Map<string, number>();
  const all = injuries.flatMap((amounts, place) =>
    amounts.map(([key, amount]) => ({ place, key, amount })),
  );
  const risesFirst = all.sort((a, b) => Math.sign(b.amount) - Math.sign(a.amount));
  const taken = risesFirst.map(({ place, key, amount }) => {
    const modified = () =>
      (unmodified(actor, key) ?? 0) - pointsOff(modifier.filter((it) => it.key === key));
    const score = scores.get(key) ?? modified();
    const points = pointsFor(amount, score);
    scores.set(key, score - points);
    return { place, key, points };
  });
  const byInjury = Map.groupBy(taken, ({ place }) => place);
  return injuries.map((_, place) =>
    (byInjury.get(place) ?? []).flatMap(({ key, points }) =>
      takeOff(actor, key, points, scores.get(key) ?? 0),
    ),
  );
}

export function multiplying(key: string, factor: number): EffectChange {
  return { key, type: "multiply", value: String(factor), points: 0 };
}

/** To a whole number of steps. The margin is for products such as 100 × 0.29, which fall just short. */
export function roundedDown(speed: number, step = 1): number {
  return Math.floor(speed / step + 1e-9) * step;
}

/** Rounds down, which an effect that multiplies cannot. The field may hold text, or be missing. */
export function multiplyingField(actor: Actor, key: string, factor: number): EffectChange[] {
  const speed = unmodified(actor, key) ?? 0;
  const result = roundedDown(speed * factor);
  return fitted(actor, adding(key, result - speed), result);
}

/** Whether an update sets a score that our effects change, which may then need working out again. */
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
