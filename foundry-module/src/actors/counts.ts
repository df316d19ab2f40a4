/** Reads and writes the counts that the ruleset keeps in step with an actor's sheet. */
import { numberAt, type UpdateData } from "../foundry/api";
import { type Counts, mirrors, unlike } from "../sheets/counts";
import { gameSystem } from "../systems";
import { type Stamp, stampOf } from "./flags";

/** The mirrors for which this actor's sheet has a number. */
function mirrorsOn(actor: Actor) {
  return mirrors().flatMap((mirror) => {
    const path = gameSystem().counts?.pathOf(mirror.name) ?? "";
    const stored = numberAt(actor._source, path);
    return stored === undefined ? [] : { ...mirror, path, stored };
  });
}

function countsIn(actor: Actor, read: (name: string, path: string) => number | undefined): Counts {
  const entries = mirrorsOn(actor).flatMap(({ field, name, path, max }) => {
    const count = read(name, path);
    return count === undefined ? [] : [[field, Math.max(0, Math.min(count, max))]];
  });
  return Object.fromEntries(entries);
}

export function readCounts(actor: Actor): Counts {
  return countsIn(actor, (_name, path) => numberAt(actor._source, path));
}

/** The counts that the sheet has for these of its values. */
export function countsNamed(actor: Actor, names: string[]): Counts | undefined {
  const named = (name: string, path: string) =>
    names.includes(name) ? numberAt(actor._source, path) : undefined;
  return unlike(countsIn(actor, named), {});
}

/** The counts that an update changes, but for those that the system's own rules change in it. */
export function editedCounts(actor: Actor, changes: object): Counts | undefined {
  const edited = (name: string, path: string) =>
    gameSystem().counts?.isReset?.(actor, name, changes) ? undefined : numberAt(changes, path);
  return unlike(countsIn(actor, edited), readCounts(actor));
}

/**
 * The counts that have changed since the actor was painted. With no hit pending, they changed where
 * no update was captured: before it was tracked, under another ruleset, or on its base actor.
 */
export function unpaintedCounts(actor: Actor): Counts | undefined {
  return unlike(readCounts(actor), paintedCounts(stampOf(actor)));
}

/** An actor needs no stamp while all of its counts are 0. */
export function paintedCounts(stamp: Stamp | null): Counts {
  const zeros = Object.fromEntries(mirrors().map(({ field }) => [field, 0]));
  return stamp ? (stamp.counts ?? {}) : zeros;
}

/** What the sheet will hold once it is painted with this view. */
export function paintableCounts(actor: Actor, view: Record<string, unknown>): Counts {
  const entries = mirrorsOn(actor).map(({ field, name, stored }) => {
    const isBusy = gameSystem().counts?.isBusy?.(actor, name);
    return [field, isBusy ? stored : Number(view[field])];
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
