import { type Changes, numberAt, read } from "../foundry/api";
import type { Pools } from "../systems/adapter";
import type { GameSystem } from "../systems/game-system";

/** Paths from the actor. `temp` is empty where the sheet has no temporary hit points. */
export type PoolPaths = Record<keyof Pools, string>;

export const D20_POOLS: PoolPaths = {
  hp: "system.attributes.hp.value",
  temp: "system.attributes.hp.temp",
  max: "system.attributes.hp.max",
};

export function readPools(actor: Actor, paths: PoolPaths): Pools | null {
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

/** The update that sets these pools, without those that are right already. */
export function poolChanges(actor: Actor, system: GameSystem, hp: number, temp: number): Changes {
  const paths = system.poolPaths();
  const now = readPools(actor, paths);
  if (!now) return {};
  const changes = now.hp === hp ? {} : (system.hpChanges?.(now, hp) ?? { [paths.hp]: hp });
  if (now.temp !== temp && read(actor, paths.temp) !== undefined) changes[paths.temp] = temp;
  return changes;
}
