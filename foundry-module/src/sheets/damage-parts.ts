/** Damage that a game system has rolled in several parts. */

export interface DamagePart {
  /** As the game system names it. */
  type: string | undefined;
  amount: number;
}

/** The parts of each type added up, in the order in which the types first come. */
export function totalsByType(parts: DamagePart[]): DamagePart[] {
  const totals = new Map<string | undefined, number>();
  for (const { type, amount } of parts) totals.set(type, (totals.get(type) ?? 0) + amount);
  return [...totals].map(([type, amount]) => ({ type, amount }));
}

/** Of equal parts the first counts, which in an attack is the weapon's own. */
export function largestType(parts: DamagePart[]): string | undefined {
  const dealt = totalsByType(parts).filter(({ amount }) => amount > 0);
  return dealt.sort((a, b) => b.amount - a.amount)[0]?.type;
}
