/** Turns what a system knows of an actor into the sheet of either ruleset. */
import type { RulesetName } from "../client/types";
import type { SheetReading } from "../systems/adapter";
import type { GameSystem } from "../systems/game-system";
import { readPools } from "./pools";

/** Undefined could not be read. A score of null is "no score". */
export interface SheetValues {
  str: number | null | undefined;
  con: number | null | undefined;
  size: string | undefined;
  level: number | undefined;
  fort: number | undefined;
  heal: number | undefined;
  con_bonus: number | undefined;
  first_aid: number | undefined;
  first_aid_ranks: number | undefined;
}

export const SHEET_KEYS = {
  birthright: ["str", "con", "size", "level", "fort", "heal"],
  novus: ["con", "con_bonus", "first_aid", "first_aid_ranks"],
} as const satisfies Record<RulesetName, (keyof SheetValues)[]>;

/** The rules' sizes, each with the key that d20 systems give it. */
const SIZES = {
  fine: "fine",
  diminutive: "dim",
  tiny: "tiny",
  small: "sm",
  medium: "med",
  large: "lg",
  huge: "huge",
  gargantuan: "grg",
  colossal: "col",
};

export function sizeNamed(text: unknown): string | undefined {
  const name = String(text).trim().toLowerCase();
  return Object.entries(SIZES).find((names) => names.includes(name))?.[0];
}

export function sizeAt(index: number): string | undefined {
  return Object.keys(SIZES)[index];
}

const LEAST: Partial<Record<keyof SheetValues, number>> = {
  str: 0,
  con: 0,
  level: 1,
  first_aid_ranks: 0,
};

export function sheetOf(actor: Actor, system: GameSystem, ruleset: RulesetName): SheetReading {
  // Novus has no rule for a creature without Constitution.
  const mayLackScores = ruleset !== "novus";
  const values = system.readValues(actor);
  if (mayLackScores && system.isUnliving?.(actor)) values.con = null;
  const maxHp = readPools(actor, system.poolPaths())?.max;
  const reading: SheetReading = { sheet: { hp_follows_max: system.hpFollowsMax }, unread: [] };
  if (maxHp === undefined) reading.unread.push("hp");
  else reading.sheet.hp = maxHp;
  for (const key of SHEET_KEYS[ruleset]) {
    const value = values[key];
    const tooLow = typeof value === "number" && value < (LEAST[key] ?? value);
    const meaningless = value === null && !mayLackScores;
    if (value === undefined || tooLow || meaningless) reading.unread.push(key);
    else reading.sheet[key] = value;
  }
  return reading;
}
