/** Macros and hooks know a creature by the uuid that its actor has now, and never see its id. */

import { creatureIdAt, findActor } from "../actors/identity";
import type { Changes, Step } from "../client/types";

const uuidOf = (id: string): string => findActor(id)?.uuid ?? id;

/** The creatures that a step is for, and its healer or patient. */
export function namedIn(step: Step): string[] {
  const { who, healer, patient } = step as Record<string, unknown>;
  return [who, healer, patient].flat().filter((id) => typeof id === "string");
}

export function presentUuidsIn(step: Step): Step {
  return renamed(step, uuidOf);
}

/** A creature of the `earlier` steps stays itself, even if its token is another's for now. */
export function creatureIdsIn(step: Step, earlier: Step[]): Step {
  const known = new Map(earlier.flatMap(namedIn).map((id) => [uuidOf(id), id]));
  return renamed(step, (uuid) => known.get(uuid) ?? creatureIdAt(uuid));
}

/** A copy, which a macro is free to change. */
export function entryForMacros<Reply extends Changes>(changes: Reply): Reply {
  const entry = structuredClone(changes);
  const rekeyed = (byId: object) =>
    Object.fromEntries(Object.entries(byId).map(([id, value]) => [uuidOf(id), value]));
  for (const part of [...entry.events, ...entry.blows]) part.who = uuidOf(part.who);
  return { ...entry, creatures: rekeyed(entry.creatures), details: rekeyed(entry.details) };
}

function renamed(step: Step, rename: (id: string) => string): Step {
  const one = (id: unknown) => (typeof id === "string" ? rename(id) : id);
  const fields = Object.entries(step).map(([key, value]) => {
    if (!["who", "healer", "patient"].includes(key)) return [key, value];
    return [key, Array.isArray(value) ? value.map(one) : one(value)];
  });
  return Object.fromEntries(fields);
}
