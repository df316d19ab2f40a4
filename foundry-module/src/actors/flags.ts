/** What Bleedout keeps on an actor. Every browser can read it, and the actor's owner can edit it. */

import * as v from "valibot";
import { deletion, OURS, read, type UpdateData, update } from "../foundry/api";
import type { Counts } from "../sheets/counts";
import { Pools } from "../sheets/pools";
import { gameSystem } from "../systems";
import { creatureIdOf } from "./identity";

/** How an actor was last painted, and from which entry of which journal. */
export interface Stamp {
  actor: string;
  instance: string;
  ruleset: string;
  seq: number;
  pools: Pools;
  conditions: string[];
  hurt: boolean;
  /** It is hurt by lasting injuries alone, on which no action has any bearing. */
  onlyInjured?: true;
  /** Absent if the ruleset mirrors nothing that the sheet has. */
  counts?: Counts;
}

/** Where an actor's pending hits are saved, by id. */
export const HITS_FLAG = "flags.bleedout.inbox";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function writeOptions(write: "actor" | "flags" | "embedded"): object {
  return { ...OURS, ...gameSystem().writeOptions?.(write) };
}

export async function writeFlags(actor: Actor, changes: UpdateData): Promise<void> {
  await update(actor, changes, writeOptions("flags"));
}

export function readFlag(source: object, name: string): unknown {
  return read(source, `flags.bleedout.${name}`);
}

/** The latest entry in which the creature lost an action, for a browser that holds one back. */
export const LOST_ACTION_FLAG = "flags.bleedout.lostAction";

export const lostActionOf = (actor: Actor): unknown => read(actor, LOST_ACTION_FLAG);

export function hitsIn(source: unknown): Record<string, unknown> {
  const hits = read(source, HITS_FLAG);
  return isRecord(hits) ? hits : {};
}

/**
 * The actor's stamp, even if it was copied from another's. It is stored as one text, because an
 * unlinked token would inherit an object from its base actor field by field.
 */
export function anyStampOf(actor: object): Stamp | null {
  try {
    const stamp = JSON.parse(String(readFlag(actor, "stamp")));
    return v.is(Pools, stamp.pools) && Array.isArray(stamp.conditions) ? stamp : null;
  } catch {
    return null;
  }
}

export function stampOf(actor: Actor): Stamp | null {
  const stamp = anyStampOf(actor);
  return stamp?.actor === creatureIdOf(actor) ? stamp : null;
}

/** The update that turns one value into another. Foundry merges objects, so keys need deleting. */
export function changesTo(path: string, present: unknown, wanted: unknown): UpdateData {
  if (!isRecord(present) || !isRecord(wanted)) {
    return JSON.stringify(present) === JSON.stringify(wanted) ? {} : { [path]: wanted };
  }
  const keys = new Set([...Object.keys(present), ...Object.keys(wanted)]);
  const changes = [...keys].map((key) =>
    key in wanted ? changesTo(`${path}.${key}`, present[key], wanted[key]) : deletion(path, key),
  );
  return Object.assign({}, ...changes);
}
