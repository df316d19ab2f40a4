/** What Bleedout keeps on an actor. Every browser can read it, and the actor's owner can edit it. */

import type { RulesetName } from "../client/types";
import { type Changes, deletion, read } from "../foundry/api";
import type { Pools } from "../systems/adapter";
import { creatureIdOf } from "./identity";

/** How we last left an actor, and by whose word. */
export interface Stamp {
  actor: string;
  instance: string;
  ruleset: RulesetName;
  seq: number;
  pools: Pools;
  conditions: string[];
  hurt: boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPools(value: unknown): value is Pools {
  return isRecord(value) && [value.hp, value.temp, value.max].every(Number.isSafeInteger);
}

export function readFlag(source: object, name: string): unknown {
  return read(source, `flags.bleedout.${name}`);
}

/**
 * The stamp that an actor bears, be it another's. It is stored as one text, because an unlinked
 * token would inherit an object from its base actor field by field.
 */
export function borneStamp(actor: Actor): Stamp | null {
  try {
    const stamp = JSON.parse(String(readFlag(actor, "stamp")));
    return isPools(stamp.pools) && Array.isArray(stamp.conditions) ? stamp : null;
  } catch {
    return null;
  }
}

export function stampOf(actor: Actor): Stamp | null {
  const stamp = borneStamp(actor);
  return stamp?.actor === creatureIdOf(actor) ? stamp : null;
}

/** The update that turns one value into another. Foundry merges objects, so keys need deleting. */
export function changesTo(path: string, present: unknown, wanted: unknown): Changes {
  if (!isRecord(present) || !isRecord(wanted)) {
    return JSON.stringify(present) === JSON.stringify(wanted) ? {} : { [path]: wanted };
  }
  const keys = new Set([...Object.keys(present), ...Object.keys(wanted)]);
  const changes = [...keys].map((key) =>
    key in wanted ? changesTo(`${path}.${key}`, present[key], wanted[key]) : deletion(path, key),
  );
  return Object.assign({}, ...changes);
}
