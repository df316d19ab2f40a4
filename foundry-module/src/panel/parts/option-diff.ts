/** How two sets of a ruleset's options differ. The ruleset need not be the one in play. */
import type { InjuryEntry, InjuryRules, Manifest } from "../../client/protocol";
import { numeral, say, sayList } from "../../words";
import { same } from "./fields";

export type Options = Record<string, unknown>;

const ENTRIES_LISTED = 12;

const words = (key: string, facts = {}) => say(`panel.options.${key}`, facts);
const ownWords = (manifest: Manifest, key: string) => manifest.words[key] ?? say(key);
const fromTo = (name: string, from: string, to: string) =>
  say("panel.diff.value", { name, from, to });

function sayPlain(value: unknown): string {
  if (typeof value === "boolean") return say(`value.${value}`);
  if (typeof value === "number") return numeral(value);
  if (Array.isArray(value)) return value.map(sayPlain).join(", ") || say("panel.none");
  if (value === null || value === undefined || value === "") return say("panel.none");
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function sayOption(manifest: Manifest, name: string, value: unknown): string {
  const field = manifest.options.find((each) => each.name === name);
  const choice = field?.choices.find((each) => same(each.value, value));
  return choice ? ownWords(manifest, choice.label) : sayPlain(value);
}

export function optionDiff(manifest: Manifest, before: Options, after: Options): string[] {
  const changed = Object.keys(after).filter(
    (name) => !same(before[name] ?? null, after[name] ?? null),
  );
  const isTable = (name: string) => Number(name === "injuries");
  return changed
    .toSorted((a, b) => isTable(a) - isTable(b))
    .flatMap((name) => {
      const [from, to] = [before[name], after[name]];
      if (name === "injuries") return injuryRulesDiff(from as InjuryRules, to as InjuryRules);
      const label = manifest.options.find((each) => each.name === name)?.label;
      return fromTo(
        label ? ownWords(manifest, label) : name,
        sayOption(manifest, name, from),
        sayOption(manifest, name, to),
      );
    });
}

function injuryRulesDiff(before: InjuryRules | null, after: InjuryRules | null): string[] {
  if (!after) return [words("injuries_off")];
  const was = before ?? { when: [], save: null, table: [] };
  const line = (key: string, sayOf: (rules: InjuryRules) => string) =>
    sayOf(was) === sayOf(after) ? [] : [fromTo(words(key), sayOf(was), sayOf(after))];
  const triggers = ({ when }: InjuryRules) =>
    [...new Set(when)]
      .sort()
      .map((trigger) => words(`when.${trigger}`))
      .join(", ") || words("when.never");
  const lines = [
    ...(before ? [] : [words("injuries_on")]),
    ...line("triggers", triggers),
    ...line("save", ({ save }) => sayPlain(save)),
    ...tableDiff(was.table, after.table),
  ];
  return lines.length ? lines : [words("reordered")];
}

function tableDiff(before: InjuryEntry[], after: InjuryEntry[]): string[] {
  const byName = (table: InjuryEntry[]) => new Map(table.map((entry) => [entry.name, entry]));
  const [was, is] = [byName(before), byName(after)];
  const listed = (key: string, entries: InjuryEntry[]) => {
    const count = entries.length;
    const names = entries.slice(0, ENTRIES_LISTED).map(({ name }) => name || words("unnamed"));
    return count ? [words(key, { count, names: sayList(names, count - ENTRIES_LISTED) })] : [];
  };
  const edited = after.flatMap((entry) => {
    const changes = entryDiff(was.get(entry.name) ?? entry, entry);
    return changes ? words("edited", { name: entry.name, changes }) : [];
  });
  const unlisted = edited.length - ENTRIES_LISTED;
  const added = after.filter(({ name }) => !was.has(name));
  const removed = before.filter(({ name }) => !is.has(name));
  return [
    ...listed("added", added),
    ...listed("removed", removed),
    ...edited.slice(0, ENTRIES_LISTED),
    ...(unlisted > 0 ? [words("more_edited", { count: unlisted })] : []),
  ];
}

function entryDiff(before: InjuryEntry, after: InjuryEntry): string {
  const flat = ({ effects, ...rest }: InjuryEntry): Options => ({ ...rest, ...effects });
  const [was, is] = [flat(before), flat(after)];
  return Object.keys(is)
    .filter((field) => !same(was[field], is[field]))
    .map((field) =>
      words(`entry.${field}`, { from: sayPlain(was[field]), to: sayPlain(is[field]) }),
    )
    .join("; ");
}
