/** What each ruleset's steps, sheets and options take. The service checks it and knows the rules. */
import type { Healer } from "../service/protocol";
import type { RulesetName } from "../service/types";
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
  /** Whether a carer makes any difference to downtime. */
  carers: boolean;
  /** Whether the sheet says if a creature is `important`. */
  importance: boolean;
}

export const ACTIVITIES = ["active", "rest", "complete"] as const;
const SPELLS = ["minor", "light", "moderate", "serious", "critical", "heal"];
const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal".split(" ");
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

const needed = (name: string, value?: number, min?: number): Field => ({
  name,
  kind: "number",
  required: true,
  value,
  min,
});
const number = (name: string, min?: number): Field => ({ name, kind: "number", min });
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

const AMOUNT = needed("amount", undefined, 1);
const SHARED_STEPS = { restore: [AMOUNT], correct: [AMOUNT], advance: [needed("rounds", 1, 1)] };

const birthright: RulesetForms = {
  steps: (healer) => ({
    ...SHARED_STEPS,
    damage: [AMOUNT, flag("helpless")],
    cure: [
      choice("spell", "spell", SPELLS, "light"),
      { ...number("amount", 0), label: "panel.field.cured" },
      number("level", 0),
      flag("ritual"),
    ],
    tend: [needed("heal", healer?.bonus)],
    first_aid: [needed("heal", healer?.bonus)],
    ability_damage: [choice("ability", "ability", ABILITIES, "str"), AMOUNT],
    rest: [
      needed("days", 1, 1),
      choice("activity", "activity", ACTIVITIES, "rest"),
      number("carer"),
      flag("skip_lethal_roll"),
    ],
  }),
  sheet: labelled("sheet", [
    number("hp", 1),
    number("str", 0),
    number("con", 0),
    number("fort"),
    number("level", 0),
    choice("size", "size", SIZES, "medium"),
    number("heal"),
    number("wp", 1),
  ]),
  scores: ["str", "con"],
  unskilled: { heal: null },
  pools: labelled("pool", [
    number("hp"),
    number("temp_hp", 0),
    number("wp", 0),
    number("lethal", 0),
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
    needed("wp_per_size_step", undefined, 0),
    { name: "light_below", kind: "fraction", required: true, min: 0, max: 1 },
    choice("light_trauma", "light_trauma", ["on_entering", "every_blow"]),
    flag("natural_saves"),
  ]),
  carers: true,
  importance: false,
};

const novus: RulesetForms = {
  steps: (healer) => ({
    ...SHARED_STEPS,
    damage: [needed("amount", 0, 0), number("bleed", 1)],
    stop_bleeding: [needed("skill", healer?.bonus), number("rate", 1), flag("by_self")],
    stabilize: [needed("skill", healer?.bonus), flag("by_self")],
    first_aid: [needed("skill", healer?.bonus), needed("ranks", healer?.ranks, 0), flag("by_self")],
    stat_damage: [{ name: "stat", kind: "text", required: true, value: "Constitution" }, AMOUNT],
    rest: [needed("hours", 8, 1), flag("bed")],
  }),
  sheet: labelled("sheet", [
    number("hp", 1),
    number("con", 0),
    number("con_bonus"),
    number("first_aid"),
    number("first_aid_ranks", 0),
  ]),
  scores: [],
  unskilled: { first_aid: null, first_aid_ranks: 0 },
  pools: labelled("pool", [
    number("hp"),
    number("temp_hp", 0),
    { name: "bleeds", kind: "numbers", label: "panel.field.bleeds" },
  ]),
  conditions: ["helpless", "unconscious", "bleeding", "stable", "dying"],
  options: labelled("option", [needed("death_margin", undefined, 0)]),
  carers: false,
  importance: true,
};

export const FORMS: Record<RulesetName, RulesetForms> = { birthright, novus };
export const RULESETS = Object.keys(FORMS) as RulesetName[];
