/** What each ruleset's steps, sheets and options take. The service checks it and knows the rules. */
import type { Healer, RestPlan } from "../client/protocol";
import { isBirthright, type RulesetName, type View } from "../client/types";
import type { Field } from "./parts/fields";

export interface RulesetForms {
  /** The fields of each step that has any, with the likeliest healer's skill filled in. */
  steps(healer: Healer | null): Record<string, Field[]>;
  sheet: Field[];
  /** Sheet values that a creature may lack altogether. */
  scores: string[];
  /** The sheet values of a creature that is no healer. */
  unskilled: Record<string, number | null>;
  pools: Field[];
  conditions: string[];
  options: Field[];
  /** The ways to spend downtime that differ under these rules. */
  activities: readonly NonNullable<RestPlan["activity"]>[];
  /** The kinds of event that say why a rest healed less than it might have. */
  restObstacles: string[];
  /** Whether a carer makes any difference to downtime. */
  carers: boolean;
  /** Whether the sheet says if a creature is `important`. */
  importance: boolean;
}

/** The service's limits. A form holds to them, so that the browser says why beside the field. */
export const MOST_DAYS = 3_660;
export const MOST_POINTS = 1_000_000;
export const MOST_ROUNDS = 1_000_000;
const MOST_SCORE = 1_000;

const ACTIVITIES = ["active", "rest", "complete"] as const;
const SPELLS = ["minor", "light", "moderate", "serious", "critical", "heal"];
const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal".split(" ");
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

const number = (name: string, min = -MOST_SCORE, max = MOST_SCORE): Field => ({
  name,
  kind: "number",
  min,
  max,
});
const points = (name: string, min: number) => number(name, min, MOST_POINTS);
const needed = (field: Field, value?: number): Field => ({ ...field, required: true, value });
const clearable = (field: Field): Field => ({ ...field, clearable: true });
const flag = (name: string, value = false): Field => ({ name, kind: "flag", value });
const choice = (
  name: string,
  words: string,
  choices: readonly string[],
  value?: string,
): Field => ({
  name,
  kind: "choice",
  words,
  choices,
  value,
});
const labelled = (words: string, fields: Field[]): Field[] =>
  fields.map((field) => ({ label: `${words}.${field.name}`, ...field }));

const AMOUNT = needed(points("amount", 1));
const SHARED_STEPS = {
  restore: [AMOUNT],
  correct: [AMOUNT],
  advance: [needed(number("rounds", 1, MOST_ROUNDS), 1)],
};

export const LETHAL_ROLL = {
  name: "skip_lethal_roll",
  kind: "choice",
  words: "panel.lethal_roll",
  choices: ["if_safe", "roll", "skip"],
  values: { if_safe: null, roll: false, skip: true },
  value: "if_safe",
  appliesTo: (view: View) => isBirthright(view) && view.lethal > 0,
} as const satisfies Field;

const birthright: RulesetForms = {
  steps: (healer) => ({
    ...SHARED_STEPS,
    damage: [AMOUNT, flag("helpless")],
    cure: [
      choice("spell", "spell", SPELLS, "light"),
      { ...points("amount", 0), label: "panel.field.cured" },
      number("level", 0),
      flag("ritual"),
    ],
    tend: [needed(number("heal"), healer?.bonus)],
    first_aid: [needed(number("heal"), healer?.bonus)],
    ability_damage: [choice("ability", "ability", ABILITIES, "str"), AMOUNT],
    rest: [
      needed(number("days", 1, MOST_DAYS), 1),
      choice("activity", "activity", ACTIVITIES, "rest"),
      number("carer"),
      LETHAL_ROLL,
    ],
  }),
  sheet: labelled("sheet", [
    points("hp", 1),
    clearable(number("str", 0)),
    clearable(number("con", 0)),
    number("fort"),
    number("level", 0),
    choice("size", "size", SIZES, "medium"),
    clearable(number("heal")),
    clearable(points("wp", 1)),
  ]),
  scores: ["str", "con"],
  unskilled: { heal: null },
  pools: labelled("pool", [
    points("hp", 0),
    points("temp_hp", 0),
    points("wp", 0),
    points("lethal", 0),
  ]),
  conditions: [
    "helpless",
    "prone",
    "staggered",
    "stunned",
    "unconscious",
    "bleeding",
    "stable",
    "dying",
  ],
  options: labelled("option", [
    needed(number("wp_per_size_step", 0)),
    { name: "light_below", kind: "fraction", required: true, min: 0, max: 1 },
    choice("light_trauma", "light_trauma", ["on_entering", "every_blow"]),
    flag("natural_saves"),
  ]),
  activities: ACTIVITIES,
  restObstacles: [
    "wound_needs_rest",
    "wound_needs_complete_rest",
    "lethal_roll_declined",
    "lethal_roll_too_risky",
    "rest_needs_constitution",
  ],
  carers: true,
  importance: false,
};

const novus: RulesetForms = {
  steps: (healer) => ({
    ...SHARED_STEPS,
    damage: [needed(points("amount", 0), 0), points("bleed", 1)],
    stop_bleeding: [needed(number("skill"), healer?.bonus), points("rate", 1), flag("by_self")],
    stabilize: [needed(number("skill"), healer?.bonus), flag("by_self")],
    first_aid: [
      needed(number("skill"), healer?.bonus),
      needed(number("ranks", 0), healer?.ranks),
      flag("by_self"),
    ],
    stat_damage: [
      { name: "stat", kind: "text", required: true, max: 200, value: "Constitution" },
      AMOUNT,
    ],
    rest: [needed(number("hours", 1, MOST_DAYS * 24), 8), flag("bed")],
  }),
  sheet: labelled("sheet", [
    points("hp", 1),
    number("con", 0),
    number("con_bonus"),
    clearable(number("first_aid")),
    number("first_aid_ranks", 0),
  ]),
  scores: [],
  unskilled: { first_aid: null, first_aid_ranks: 0 },
  pools: labelled("pool", [
    points("hp", -MOST_POINTS),
    points("temp_hp", 0),
    { name: "bleeds", kind: "numbers", label: "panel.field.bleeds" },
  ]),
  conditions: ["helpless", "unconscious", "bleeding", "stable", "dying"],
  options: labelled("option", [needed(number("death_margin", 0))]),
  activities: ["rest", "complete"],
  restObstacles: [],
  carers: false,
  importance: true,
};

export const FORMS: Record<RulesetName, RulesetForms> = { birthright, novus };
export const RULESETS = Object.keys(FORMS) as RulesetName[];
