/** Numbers of a view, besides hit points, that the actor's sheet holds too: the manifest's `mirrors`. */
import * as v from "valibot";
import type { Manifest } from "../client/protocol";
import { numberAt } from "../foundry/api";
import { Count } from "./pools";

/** By the field of the view. No key has a dot, at which Foundry would split it in a pending hit. */
export type Counts = v.InferOutput<typeof Counts>;
export const Counts = v.record(v.string(), Count);

export interface Mirror {
  field: string;
  /** `field`, and any others of the view whose counts are added to its own. */
  fields: string[];
  /** The name of the actor's value. */
  name: string;
  max: number;
  /** It is one count of a map, such as an ability's damage, and no pool. */
  isInMap: boolean;
}

const MOST_POINTS = 1_000_000;

let current: Mirror[] = [];
let ruleset = "";

export function chooseMirrors({ name: chosen, mirrors, pools }: Manifest): void {
  ruleset = chosen;
  const byName = Map.groupBy(Object.keys(mirrors), (field) => mirrors[field] ?? "");
  current = [...byName].map(([name, fields]) => {
    const [field = ""] = fields;
    const max = pools.find((pool) => pool.name === field)?.max ?? MOST_POINTS;
    return { field, fields, name, max, isInMap: field.includes("/") };
  });
}

export function areMirrorsOf(name: string): boolean {
  return name === ruleset;
}

export function countsOfView(view: object): Counts {
  const total = (fields: string[]) =>
    fields.reduce((n, it) => n + (numberAt(view, it.replace("/", ".")) ?? 0), 0);
  return Object.fromEntries(current.map(({ field, fields }) => [field, total(fields)]));
}

export function countsWhere(counts: Counts, holds: (field: string, count: number) => boolean) {
  return Object.fromEntries(Object.entries(counts).filter((entry) => holds(...entry)));
}

export function mirrors(): Mirror[] {
  return current;
}

export function isMirrored(name: string): boolean {
  return current.some((mirror) => mirror.name === name);
}

/** Those of `counts` that `others` does not have alike. Undefined if there are none. */
export function differingCounts(
  counts: Counts,
  others: Record<string, unknown>,
): Counts | undefined {
  return unlessEmpty(countsWhere(counts, (field, count) => others[field] !== count));
}

export function unlessEmpty(counts: Counts): Counts | undefined {
  return Object.keys(counts).length > 0 ? counts : undefined;
}
