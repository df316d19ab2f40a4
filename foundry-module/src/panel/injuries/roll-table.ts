/** Turns a Foundry roll table, as a world keeps it or exports it, into entries of the injury table. */
import * as v from "valibot";
import type { InjuryEntry } from "../../client/protocol";
import { say } from "../../words";
import { entryOf, joined, lengthOf, MOST, Refusal } from "./entries";
import { plainText } from "./plain-text";

const MOST_MEGABYTES = 20;
/** Of a name that is taken from the start of a result's text. */
const SHORT_NAME = 60;
const MOST_DICE_TOTAL = 1_000;

const Words = v.nullish(v.string(), "");
const Whole = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.decimal())]),
  v.toNumber(),
  v.integer(),
);

type Result = v.InferOutput<typeof Result>;
const Result = v.object({
  name: Words,
  description: Words,
  /** Before Foundry v13, a result had only this. */
  text: Words,
  weight: v.nullish(v.pipe(Whole, v.minValue(0)), 1),
  range: v.fallback(v.nullish(v.tuple([Whole, Whole])), null),
});
const RollTable = v.object({ name: Words, formula: Words, results: v.array(v.unknown()) });

export interface Imported {
  name: string;
  entries: InjuryEntry[];
}

/** In how many ways a formula such as 2d6 + 1 gives each total. Null for any other formula. */
function waysToRoll(formula: string): Map<number, number> | null {
  const match = formula.replace(/\s/g, "").match(/^(\d*)d(\d+)([+-]\d+)?$/i);
  const [dice, sides] = [Number(match?.[1] || 1), Number(match?.[2])];
  if (!(sides > 1 && dice * sides <= MOST_DICE_TOTAL && dice <= 20)) return null;
  let ways = new Map([[Number(match?.[3] ?? 0), 1]]);
  for (let die = 0; die < dice; die++) {
    const next = new Map<number, number>();
    for (const [total, count] of ways) {
      for (let sum = total + 1; sum <= total + sides; sum++) {
        next.set(sum, (next.get(sum) ?? 0) + count);
      }
    }
    ways = next;
  }
  return ways;
}

/**
 * Foundry draws by ranges, and many tables leave every weight at 1. So the ranges count wherever
 * they make some results likelier than others, and the weights otherwise.
 */
function weightsOf(results: Result[], formula: string): number[] {
  const ranges = results.flatMap(({ range }) => (range && range[0] <= range[1] ? [range] : []));
  const ways = [...(waysToRoll(formula) ?? [])];
  const rolled = ranges.map(([low, high]) =>
    ways.reduce((sum, [total, count]) => sum + (low <= total && total <= high ? count : 0), 0),
  );
  const odds = rolled.every(Boolean) ? rolled : ranges.map(([low, high]) => high - low + 1);
  const byRange = ranges.length === results.length && new Set(odds).size > 1;
  const weights = byRange ? odds : results.map(({ weight }) => weight);
  const scale = Math.min(1, MOST.weight / Math.max(...weights));
  return weights.map((weight) => Math.max(1, Math.round(weight * scale)));
}

/** A result with no name usually starts its text with one, as in "Limp. You are slower." */
function nameAndText(whole: string, place: number): Pick<InjuryEntry, "name" | "text"> {
  const [, name = "", text = ""] = whole.match(/^(.*?)(?:[.:!](?:\s+|$)| [-–—] |\n|$)(.*)/s) ?? [];
  if (!name) return { name: say("injury_import.unnamed", { place }), text: whole };
  if (lengthOf(name) <= SHORT_NAME) return { name: name.trim(), text };
  const start = [...name].slice(0, SHORT_NAME).join("");
  return { name: `${start.replace(/ \S*$/, "")}…`, text: whole };
}

function wordsOf(result: Result, place: number): Pick<InjuryEntry, "name" | "text"> {
  const name = plainText(result.name).replaceAll("\n", " ");
  const text = plainText(result.description || result.text);
  const words = name ? { name, text: text === name ? "" : text } : nameAndText(text, place);
  for (const field of ["name", "text"] as const) {
    const facts = { place, count: lengthOf(words[field]), most: MOST[field] };
    if (facts.count > facts.most) throw new Refusal(say(`injury_import.long_${field}`, facts));
  }
  return words;
}

export function fromRollTable(data: unknown): Imported {
  const table = v.safeParse(RollTable, data);
  if (!table.success) throw new Refusal(say("injury_import.not_a_table"));
  const { name, formula, results: given } = table.output;
  if (given.length === 0) throw new Refusal(say("injury_import.empty"));
  if (given.length > MOST.entries) {
    throw new Refusal(say("injury_editor.too_many", { count: given.length, most: MOST.entries }));
  }
  const results = given.map((result, index) => {
    const { success, output, issues } = v.safeParse(Result, result);
    if (success) return output;
    const field = v.getDotPath(issues[0]) ?? "text";
    throw new Refusal(say("injury_import.bad_result", { place: index + 1, field }));
  });
  const weights = weightsOf(results, formula);
  const entries = results.map((result, index) => ({
    start: result.range?.[0] ?? Number.MAX_SAFE_INTEGER,
    entry: entryOf({ ...wordsOf(result, index + 1), weight: weights[index] }),
  }));
  // Foundry stores results in any order, and lists them by their ranges.
  const listed = entries.sort((a, b) => a.start - b.start).map(({ entry }) => entry);
  return { name, entries: joined([], listed) };
}

export async function fromFile(file: File): Promise<Imported> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(say("injury_import.too_big", { most: MOST_MEGABYTES }));
  }
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    throw new Refusal(say("injury_import.not_json", { cause: (error as Error).message }));
  }
  const { name, entries } = fromRollTable(data);
  return { name: name || file.name, entries };
}
