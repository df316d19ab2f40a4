/** Undefined means that a value could not be read, and null that the creature has no such score. */
export type ActorValues = Record<string, number | string | null | undefined>;

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** What every game system reads besides abilities. A manifest's `from_actor` can name any of both. */
export const OTHER_VALUES = [
  "size",
  "level",
  "fort",
  "heal",
  "con_bonus",
  "first_aid",
  "first_aid_ranks",
];

/** Values that few sheets have, so that one without it is not incomplete. */
export const UNLESS_GIVEN: ActorValues = { death_save: 0 };

export function abilityScores(score: (ability: string) => number | null | undefined): ActorValues {
  return Object.fromEntries(ABILITIES.map((ability) => [ability, score(ability)]));
}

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
