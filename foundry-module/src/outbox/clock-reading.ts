import * as v from "valibot";
import { creatureIdOf } from "../actors/identity";
import type { CombatPosition } from "../client/protocol";
import { Count } from "../sheets/pools";

const COMBATS = 50;

/** Where world time and every running combat stand. */
export interface ClockReading {
  time: number;
  combats: CombatPosition[];
}

type ClaimedTurn = v.InferOutput<typeof ClaimedTurn>;
const ClaimedTurn = v.object({
  id: v.string(),
  round: Count,
  turn: v.nullish(Count, null),
  /** The creature whose turn it was, since `turn` means nothing once the order has changed. */
  who: v.nullish(v.string()),
});

/** A reading as a hit carries it. The GM's browser supplies the initiative order. */
type ClaimedReading = v.InferOutput<typeof ClaimedReading>;
export const ClaimedReading = v.object({ time: v.number(), combats: v.array(ClaimedTurn) });

export function readClock(): ClockReading {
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

export function combatantsAt({ combats }: ClockReading): string[] {
  return combats.flatMap(({ order }) => order.filter((id) => id !== null));
}

export function claim({ time, combats }: ClockReading): ClaimedReading {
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

/** A hit's reading, or null if it claims to be later than one that the GM's browser saw. */
export function verified(claimed: ClaimedReading, seen: ClockReading): ClockReading | null {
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
