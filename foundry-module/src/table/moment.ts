import type { CombatPosition } from "../service/protocol";
import { creatureIdOf } from "./identity";

const COMBATS = 50;

/** Where world time and every running combat stand. */
export interface Moment {
  time: number;
  combats: CombatPosition[];
}

/** A moment as a hit carries it. The initiative order is the GM's browser's to supply. */
export interface ClaimedMoment {
  time: number;
  combats: Pick<CombatPosition, "id" | "round" | "turn">[];
}

export function presentMoment(): Moment {
  const combats = game.combats.filter((combat) => combat.started).slice(-COMBATS);
  return {
    time: game.time.worldTime,
    combats: combats.map(({ id, round, turn, turns }) => ({
      id,
      round,
      turn,
      order: turns.map((combatant) => (combatant.actor ? creatureIdOf(combatant.actor) : null)),
      round_seconds: CONFIG.time.roundTime + CONFIG.time.turnTime * turns.length,
    })),
  };
}

export function combatantsAt({ combats }: Moment): string[] {
  return combats.flatMap(({ order }) => order.filter((id) => id !== null));
}

export function claim({ time, combats }: Moment): ClaimedMoment {
  return { time, combats: combats.map(({ id, round, turn }) => ({ id, round, turn })) };
}

/** A claim is believed only if it comes no later than a moment that the GM's browser saw. */
export function believe(claimed: ClaimedMoment, seen: Moment): Moment | null {
  const combats = claimed.combats.flatMap(({ id, round, turn }) => {
    const later = seen.combats.find((combat) => combat.id === id);
    const passed = later && (later.round - round || (later.turn ?? -1) - (turn ?? -1)) >= 0;
    return passed ? [{ ...later, round, turn }] : [];
  });
  const holds = claimed.time <= seen.time && combats.length === claimed.combats.length;
  return holds ? { time: claimed.time, combats } : null;
}
