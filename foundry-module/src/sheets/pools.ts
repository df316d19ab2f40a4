import * as v from "valibot";
import { numberAt, read } from "../foundry/api";

const Whole = v.pipe(v.number(), v.safeInteger());
export const Count = v.pipe(Whole, v.minValue(0));

/** An actor's hit points. */
export type Pools = v.InferOutput<typeof Pools>;
export const Pools = v.object({ hp: Whole, temp: Whole, max: Whole });

/** Paths from the actor. `temp` is empty where the sheet has no temporary hit points. */
export type PoolPaths = Record<keyof Pools, string>;

export const D20_POOLS: PoolPaths = {
  hp: "system.attributes.hp.value",
  temp: "system.attributes.hp.temp",
  max: "system.attributes.hp.max",
};

export function poolsAt(actor: Actor, paths: PoolPaths): Pools | null {
  const hp = numberAt(actor, paths.hp);
  const max = numberAt(actor, paths.max);
  if (hp === undefined || max === undefined || max < 1) return null;
  return { hp, max, temp: Math.max(0, numberAt(actor, paths.temp) ?? 0) };
}

/** A cleared field of temporary hit points means none; any other blank is no change. */
export function poolsAfter(before: Pools, changes: object, paths: PoolPaths): Pools {
  const tempChanges = paths.temp !== "" && read(changes, paths.temp) !== undefined;
  return {
    hp: numberAt(changes, paths.hp) ?? before.hp,
    max: numberAt(changes, paths.max) ?? before.max,
    temp: tempChanges ? Math.max(0, numberAt(changes, paths.temp) ?? 0) : before.temp,
  };
}
