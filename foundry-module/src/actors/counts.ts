/** Reads and writes the counts that the ruleset keeps in step with an actor's sheet. */
import { read, type UpdateData, wholeNumber } from "../foundry/api";
import { damageName } from "../sheets/ability-damage";
import {
  areMirrorsOf,
  type Counts,
  countsOfView,
  countsWhere,
  differingCounts,
  mirrors,
  unlessEmpty,
} from "../sheets/counts";
import { gameSystem } from "../systems";
import { type Stamp, stampOf } from "./flags";

function countIn(stored: unknown): number | undefined {
  return (gameSystem().counts?.countIn ?? wholeNumber)(stored);
}

/** The mirrors for which this actor's sheet has a number. */
function mirrorsOn(actor: Actor) {
  return mirrors().flatMap((mirror) => {
    const path = gameSystem().counts?.pathOf(mirror.name);
    const stored = path ? countIn(read(actor._source, path)) : undefined;
    return !path || stored === undefined ? [] : { ...mirror, path, stored };
  });
}

function countsIn(
  actor: Actor,
  countAt: (name: string, path: string) => number | undefined,
): Counts {
  const entries = mirrorsOn(actor).flatMap(({ field, name, path, max }) => {
    const count = countAt(name, path);
    return count === undefined ? [] : [[field, Math.max(0, Math.min(count, max))]];
  });
  return Object.fromEntries(entries);
}

export function readCounts(actor: Actor): Counts {
  return countsIn(actor, (_name, path) => countIn(read(actor._source, path)));
}

/** The counts that the sheet has for these of its values. */
export function countsNamed(actor: Actor, names: string[]): Counts | undefined {
  const named = (name: string, path: string) =>
    names.includes(name) ? countIn(read(actor._source, path)) : undefined;
  return unlessEmpty(countsIn(actor, named));
}

/** The counts that an update changes, but for those that the system's own rules change in it. */
export function editedCounts(actor: Actor, changes: object): Counts | undefined {
  const edited = (name: string, path: string) =>
    read(changes, path) === undefined || gameSystem().counts?.isReset?.(actor, name, changes)
      ? undefined
      : countIn(read(changes, path));
  return differingCounts(countsIn(actor, edited), readCounts(actor));
}

/**
 * The counts that have changed since the actor was painted. With no hit pending, they changed where
 * no update was captured: before it was tracked, under another ruleset, or on its base actor.
 */
export function unpaintedCounts(actor: Actor): Counts | undefined {
  const stamp = stampOf(actor);
  const uncompared = stamp ? uncomparedFields(actor) : [];
  const counts = countsWhere(readCounts(actor), (field) => !uncompared.includes(field));
  return differingCounts(counts, paintedCounts(stamp));
}

/** An actor needs no stamp while all of its counts are 0. */
export function paintedCounts(stamp: Stamp | null): Counts {
  const zeros = Object.fromEntries(mirrors().map(({ field }) => [field, 0]));
  return stamp ? (stamp.counts ?? {}) : zeros;
}

/**
 * The counts in maps that have never been in step with this actor: an earlier version kept them
 * apart from the sheet's. Either side may know of damage that the other lacks, so the greater
 * stands. `reported` are the counts that the actor's pending hits give.
 */
export function uncomparedFields(actor: Actor, reported: Counts = {}): string[] {
  const stamp = stampOf(actor);
  if (stamp && !areMirrorsOf(stamp.ruleset)) return [];
  const compared = { ...stamp?.counts, ...reported };
  return mirrorsOn(actor).flatMap(({ field, isInMap }) =>
    isInMap && !(field in compared) ? field : [],
  );
}

/** Whether an update changes a count in a map, which the sheet's other numbers may follow. */
export function setsMappedCount(actor: Actor, changes: object | undefined): boolean {
  return mirrorsOn(actor).some(({ isInMap, path }) => isInMap && read(changes, path) !== undefined);
}

/** What the sheet's value of this score has lost to damage that is mirrored. */
export function damageInScore(actor: Actor, name: string): number {
  if (!gameSystem().counts?.lowersScores) return 0;
  return mirrorsOn(actor).find((mirror) => mirror.name === damageName(name))?.stored ?? 0;
}

/** What the sheet will hold once it is painted with this view. */
export function paintableCounts(actor: Actor, view: object): Counts {
  const wanted = countsOfView(view);
  const entries = mirrorsOn(actor).map(({ field, name, stored }) => {
    const isBusy = gameSystem().counts?.isBusy?.(actor, name);
    return [field, isBusy ? stored : wanted[field]];
  });
  return Object.fromEntries(entries);
}

/** The update that sets these counts, without those that are right already. */
export function countChanges(actor: Actor, counts: Counts = {}): UpdateData {
  const wrong = mirrorsOn(actor).filter(
    ({ field, stored }) => (counts[field] ?? stored) !== stored,
  );
  return Object.fromEntries(wrong.map(({ field, path }) => [path, counts[field]]));
}
