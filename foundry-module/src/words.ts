/**
 * Turns keys and the rules' data into plain text. A plug-in can supply any words, so
 * escape the result wherever it is read as HTML.
 */
import type { Deadline, Event, Phrase, Roll } from "./client/protocol";

export type Facts = Record<string, string | number | boolean>;
type Words = Record<string, string> | undefined;

const NAMES_SHOWN = 3;

let ownWords: (key: string) => string | undefined = () => undefined;
let rulesetWords: () => Words = () => undefined;
let otherWords: Words;
let builtInWords: Words;

export const lookUp = (key: string): string | undefined =>
  rulesetWords()?.[key] ?? ownWords(`BLEEDOUT.${key}`) ?? otherWords?.[key];

/** `translate` takes a whole key of lang/en.json. */
export function useOwnWords(translate: typeof ownWords): void {
  ownWords = translate;
}

/**
 * `current` gives the words of the ruleset in play, which come before the module's own. `builtIn`
 * words what would otherwise show as a bare key, as in an unpaired world or on an old chat card.
 */
export function useRulesetWords(current: () => Words, builtIn?: Words): void {
  rulesetWords = current;
  builtInWords = builtIn;
}

/** Runs `work` with another ruleset's words after the module's own, to tell what happened under it. */
export function withWords<Result>(words: Words, work: () => Result): Result {
  const outer = otherWords;
  otherWords = words;
  try {
    return work();
  } finally {
    otherWords = outer;
  }
}

/** A `count` of 1 picks `<key>_one` where there is one. */
export function say(key: string, facts: Facts = {}): string {
  const template =
    (facts.count === 1 && lookUp(`${key}_one`)) || lookUp(key) || builtInWords?.[key] || key;
  return template.replace(/{(\w+)}/g, (blank, fact: string) => String(facts[fact] ?? blank));
}

const UNITS = [
  ["days", 86_400],
  ["hours", 3_600],
  ["minutes", 60],
  ["seconds", 1],
] as const;

/** The largest unit, and the next one down if it is not zero. */
export function sayDuration(seconds: number): string {
  const [[unit, size] = UNITS[3], next] = UNITS.filter(([, size]) => seconds >= size);
  const largest = say(`time.${unit}`, { count: Math.floor(seconds / size) });
  const count = next && Math.floor((seconds % size) / next[1]);
  return count ? `${largest} ${say(`time.${next[0]}`, { count })}` : largest;
}

const LONG_FIGHT_SECONDS = 180;
/** From here on, the odd seconds are of no use to anyone. */
const LONG_WAIT_SECONDS = 600;

/** Rounds while a fight could last that long, unless they make whole minutes. Then minutes. */
export function sayRounds(rounds: number, roundSeconds: number): string {
  const seconds = rounds * roundSeconds;
  const isInRounds = seconds < 60 || (seconds < LONG_FIGHT_SECONDS && seconds % 60 > 0);
  if (isInRounds) return say("time.rounds", { count: rounds });
  return sayDuration(seconds < LONG_WAIT_SECONDS ? seconds : Math.round(seconds / 60) * 60);
}

/**
 * A text fact is replaced by the words `<fact>.<value>`, if there are any. For the `value` of
 * an option or a sheet field, the key is `<field>.<value>`. The fact `seconds` is a duration.
 */
export function sayPhrase({ key, facts }: Phrase, name = ""): string {
  const worded = Object.entries(facts).map(([fact, value]) => {
    if (fact === "seconds") return [fact, sayDuration(Number(value))];
    if (typeof value !== "string") return [fact, value];
    const owner = fact === "value" && (facts.option ?? facts.sheet);
    return [fact, (owner && lookUp(`${owner}.${value}`)) || lookUp(`${fact}.${value}`) || value];
  });
  return say(key, { ...Object.fromEntries(worded), name });
}

export function sayEvent({ kind, facts }: Event, name: string): string {
  return sayPhrase({ key: `event.${kind}`, facts }, name);
}

export const sidesOf = ({ dice }: { dice: string }): number => Number(dice.split("d")[1]);

/** A check that is not rolled against a DC has sentences of its own, as `for.<check>.<key>`. */
export function sayCheck(key: string, check: string | null, facts: Facts): string {
  const own = `for.${check}.${key}`;
  const isWorded = lookUp(own) ?? builtInWords?.[own];
  return say(isWorded ? own : key, { ...facts, check: say(`check.${check}`) });
}

export function sayRoll(roll: Roll): string {
  const { purpose, check, dice, faces, bonus, total, target, passed, added } = roll;
  const facts = { dice, faces: faces.join(", "), total: numeral(total) };
  if (target === null) return say("roll.plain", { ...facts, purpose: say(`purpose.${purpose}`) });
  const text = sayCheck(passed ? "roll.passed" : "roll.failed", check, {
    ...facts,
    bonus: `${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`,
    target,
  });
  return added ? say("roll.added", { roll: text, added: signed(added) }) : text;
}

export function sayDeadline({ what, rounds }: Deadline, roundSeconds: number): string {
  return say("time.deadline", { what: sayPhrase(what), when: sayRounds(rounds, roundSeconds) });
}

export const numeral = (value: number): string => String(value).replace("-", "−");
export const signed = (value: number): string => (value < 0 ? "" : "+") + numeral(value);

/** Never rounds to 0% or 100% unless the outcome is certain. */
export function sayChance(chance: number): string {
  const percent = Math.round(chance * 100);
  const certain = Math.abs(chance - Math.round(chance)) < 1e-9;
  if (!certain && percent === 100) return say("chance.nearly_all");
  if (!certain && percent === 0) return say("chance.nearly_none");
  return say("chance.percent", { percent });
}

/** A list that leaves out `count` items. */
export function sayList(items: string[], count: number): string {
  const listed = items.join(", ");
  return count > 0 ? `${listed} ${say("list.more", { count })}` : listed;
}

/** Equal names are counted, so that twelve goblins do not crowd out the one who differs. */
export function sayNames(names: string[], most = NAMES_SHOWN): string {
  const groups = [...Map.groupBy(names, (name) => name)];
  const shown = groups
    .slice(0, most)
    .map(([name, { length: count }]) => say("list.same_name", { name, count }));
  return sayList(shown, groups.slice(most).flatMap(([, same]) => same).length);
}
