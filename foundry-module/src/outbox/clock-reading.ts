import { creatureIdOf } from "../actors/identity";
import type { CombatPosition } from "../client/protocol";

const COMBATS = 50;

/** Where world time and every running combat stand. */
export interface Moment {
  time: number;
  combats: CombatPosition[];
}

/** A moment as a hit carries it. The initiative order is the GM's browser's to supply. */
export interface ClaimedMoment {
  time: number;
  combats: ClaimedTurn[];
}

interface ClaimedTurn extends Pick<CombatPosition, "id" | "round" | "turn"> {
  /** The creature whose turn it was, since `turn` means nothing once the order has changed. */
  who?: string | null;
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
  const turns = combats.map(({ id, round, turn, order }) => {
    return { id, round, turn, who: turn === null ? null : order[turn] };
  });
  return { time, combats: turns };
}

/** Where a claimed turn is in a later order. Null, the top of the round, if its creature has left. */
function placeIn({ order }: CombatPosition, { turn, who }: ClaimedTurn): number | null {
  if (turn === null || !who || order[turn] === who) return turn;
  return order.includes(who) ? order.indexOf(who) : null;
}

/** A claim is believed only if it comes no later than a moment that the GM's browser saw. */
export function believe(claimed: ClaimedMoment, seen: Moment): Moment | null {
  const combats = claimed.combats.flatMap((claimedTurn) => {
    const { id, round } = claimedTurn;
    const later = seen.combats.find((combat) => combat.id === id);
    if (!later) return [];
    const turn = placeIn(later, claimedTurn);
    const passed = (later.round - round || (later.turn ?? -1) - (turn ?? -1)) >= 0;
    return passed ? [{ ...later, round, turn }] : [];
  });
  const holds = claimed.time <= seen.time && combats.length === claimed.combats.length;
  return holds ? { time: claimed.time, combats } : null;
}
