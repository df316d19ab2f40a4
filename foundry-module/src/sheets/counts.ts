/** Numbers of a view, besides hit points, that the actor's sheet holds too: the manifest's `mirrors`. */
import * as v from "valibot";
import type { Manifest } from "../client/protocol";
import { Count } from "./pools";

/** By the field of the view. */
export type Counts = v.InferOutput<typeof Counts>;
export const Counts = v.record(v.string(), Count);

export interface Mirror {
  field: string;
  /** The name of the actor's value. */
  name: string;
  max: number;
}

let current: Mirror[] = [];

export function chooseMirrors({ mirrors, pools }: Manifest): void {
  current = Object.entries(mirrors).map(([field, name]) => {
    const max = pools.find((pool) => pool.name === field)?.max ?? Number.MAX_SAFE_INTEGER;
    return { field, name, max };
  });
}

export function mirrors(): Mirror[] {
  return current;
}

export function isMirrored(name: string): boolean {
  return current.some((mirror) => mirror.name === name);
}

/** Those of `counts` that `others` does not have alike. Undefined if there are none. */
export function unlike(counts: Counts, others: Record<string, unknown>): Counts | undefined {
  const entries = Object.entries(counts).filter(([field, count]) => others[field] !== count);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
