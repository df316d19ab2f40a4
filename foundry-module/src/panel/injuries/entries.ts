/** Making entries of the injury table, within the limits that the service sets. */
import starter from "../../../../rules/bleedout_rules/core/injuries/starter.json";
import type { InjuryEffects, InjuryEntry, InjuryRules } from "../../client/protocol";
import { say } from "../../words";

export const MOST = {
  entries: 500,
  name: 200,
  text: 2_000,
  weight: 1_000,
  days: 3_660,
  cured_by: 100,
  types: 20,
  conditions: 10,
  keyword: 40,
  ability: 1_000,
  speed: 10,
  save: 1_000,
};

/** Its message tells the GM what is wrong. */
export class Refusal extends Error {}

type Sketch = Partial<Omit<InjuryEntry, "effects">> & { effects?: Partial<InjuryEffects> };

/** The fields are in the service's order, so that an unchanged entry compares as equal. */
export function entryOf({ effects, ...given }: Sketch): InjuryEntry {
  return {
    name: "",
    text: "",
    days: null,
    cured_by: null,
    effects: { str: 0, dex: 0, int: 0, wis: 0, cha: 0, speed: 1, conditions: [], ...effects },
    weight: 1,
    types: [],
    ...given,
  };
}

export const starterRules = (): InjuryRules => ({
  when: starter.when as InjuryRules["when"],
  save: starter.save,
  table: starter.table.map(entryOf),
});

/** As the service counts them. */
export const lengthOf = (text: string): number => [...text].length;

/** What two names have in common if they differ only in letter case, as ß and SS do. */
export const folded = (name: string): string => name.toLowerCase().toUpperCase();

/** Both lists as one table. A name that is taken gets a number. */
export function joined(table: InjuryEntry[], added: InjuryEntry[]): InjuryEntry[] {
  const count = table.length + added.length;
  if (count > MOST.entries) {
    throw new Refusal(say("injury_editor.too_many", { count, most: MOST.entries }));
  }
  const taken = new Set(table.map(({ name }) => folded(name)));
  const renamed = added.map((entry) => {
    const stem = [...entry.name].slice(0, MOST.name - " (500)".length).join("");
    let { name } = entry;
    for (let number = 2; taken.has(folded(name)); number++) name = `${stem} (${number})`;
    taken.add(folded(name));
    return { ...entry, name };
  });
  return [...table, ...renamed];
}

/** The words of a list that is typed with commas, each once. */
export function wordsIn(text: string): string[] {
  const words = text.split(/[,;]/).flatMap((word) => word.trim() || []);
  return [...Map.groupBy(words, folded).values()].flatMap((same) => same.slice(0, 1));
}

/** As `wordsIn`, but refuses a list that the service would. */
export function keywordsIn(text: string, most: number): string[] {
  const keywords = wordsIn(text);
  if (keywords.length > most || keywords.some((word) => lengthOf(word) > MOST.keyword)) {
    throw new Refusal(say("injury_editor.keywords", { most, length: MOST.keyword }));
  }
  return keywords;
}
