/** Turns catalogue keys and the rules' data into plain text. Nothing here is HTML. */
import type { Deadline, Event, Phrase, Roll } from "./client/protocol";

export type Facts = Record<string, string | number | boolean>;
type Catalogue = (key: string) => string | undefined;

let catalogue: Catalogue = () => undefined;

/** `lookUp` takes a whole key of lang/en.json. */
export function useCatalogue(lookUp: Catalogue): void {
  catalogue = (key) => lookUp(`BLEEDOUT.${key}`);
}

/** A `count` of 1 picks `<key>_one` where the catalogue has it. */
export function say(key: string, facts: Facts = {}): string {
  const template = (facts.count === 1 && catalogue(`${key}_one`)) || catalogue(key) || key;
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
  const index = UNITS.findIndex(([, size]) => seconds >= size);
  let left = Math.floor(seconds);
  const parts = (index < 0 ? UNITS.slice(-1) : UNITS.slice(index, index + 2)).map(
    ([unit, size]) => {
      const count = Math.floor(left / size);
      left -= count * size;
      return { unit, count };
    },
  );
  return parts
    .filter(({ count }, place) => count > 0 || place === 0)
    .map(({ unit, count }) => say(`time.${unit}`, { count }))
    .join(" ");
}

/** Rounds while they are few, then minutes. */
export function sayRounds(rounds: number, roundSeconds: number): string {
  const seconds = rounds * roundSeconds;
  return seconds < 60 ? say("time.rounds", { count: rounds }) : sayDuration(seconds);
}

/**
 * A text fact is itself worded where the catalogue has `<fact>.<value>`, and the `value` of an
 * option or a sheet under that one's name. `seconds` is a duration.
 */
export function sayPhrase({ key, facts }: Phrase, name = ""): string {
  const worded = Object.entries(facts).map(([fact, value]) => {
    if (fact === "seconds") return [fact, sayDuration(Number(value))];
    if (typeof value !== "string") return [fact, value];
    const owner = fact === "value" && (facts.option ?? facts.sheet);
    return [
      fact,
      (owner && catalogue(`${owner}.${value}`)) || catalogue(`${fact}.${value}`) || value,
    ];
  });
  return say(key, { ...Object.fromEntries(worded), name });
}

export function sayEvent({ kind, facts }: Event, name: string): string {
  return sayPhrase({ key: `event.${kind}`, facts }, name);
}

export function sayRoll({ check, dice, faces, bonus, total, target, passed }: Roll): string {
  const facts = { dice, faces: faces.join(", "), total };
  if (target === null) return say("roll.plain", facts);
  return say(passed ? "roll.passed" : "roll.failed", {
    ...facts,
    check: say(`check.${check}`),
    bonus: `${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`,
    target,
  });
}

export function sayDeadline({ what, rounds }: Deadline, roundSeconds: number): string {
  return say("time.deadline", { what: sayPhrase(what), when: sayRounds(rounds, roundSeconds) });
}
