import { read } from "./api";

export interface D20Result {
  /** The one that counts, of however many were thrown. */
  faces: [number];
  total: number;
}

/** Undefined for anything but a thrown d20, as when a player takes 10. */
export function d20Result(roll: Roll | undefined): D20Result | undefined {
  const die = roll?.dice[0];
  const isTaken = typeof read(roll, "options.staticRoll") === "number";
  if (die?.faces !== 20 || die.total === undefined || isTaken) return undefined;
  return { faces: [die.total], total: Math.floor(roll?.total ?? 0) };
}
