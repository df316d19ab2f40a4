/** The damage types that an injury table tells apart, for the screens that give or show one. */
import { html, type TemplateResult } from "lit";
import type { InjuryEntry } from "../client/protocol";
import { say } from "../words";

/** Types that fit the very same entries, such as two game systems' names for one thing. */
export interface TypeGroup {
  /** Any one of them. It is blank for the blows whose type no entry lists. */
  type: string;
  label: string;
  /** The entries that list them. */
  listed: Set<InjuryEntry>;
  /** Of those, and of the entries that fit any blow. */
  totalWeight: number;
}

const known = new WeakMap<InjuryEntry[], TypeGroup[]>();

const weightOf = (entries: InjuryEntry[]) => entries.reduce((sum, { weight }) => sum + weight, 0);

function groupsIn(table: InjuryEntry[]): TypeGroup[] {
  const mentions = table.flatMap(({ types }, place) =>
    [...new Set(types.map((type) => type.toLowerCase()))].map((type) => ({ type, place })),
  );
  const types = [...Map.groupBy(mentions, ({ type }) => type)].map(([type, found]) => ({
    type,
    places: found.map(({ place }) => place),
  }));
  const common = weightOf(table.filter(({ types }) => types.length === 0));
  const groups = [...Map.groupBy(types, ({ places }) => places.join()).values()].map((alike) => {
    const names = alike.map(({ type }) => type);
    const listed = alike[0]?.places.flatMap((place) => table[place] ?? []) ?? [];
    // A letter such as B is short for a name beside it.
    const words = names.filter((name) => name.length > 1);
    return {
      type: words[0] ?? names[0] ?? "",
      label: (words.length > 0 ? words : names).join("/"),
      listed: new Set(listed),
      totalWeight: common + weightOf(listed),
    };
  });
  const other = { type: "", label: say("damage_type.other"), listed: new Set<InjuryEntry>() };
  return [
    ...groups.sort((a, b) => a.label.localeCompare(b.label)),
    { ...other, totalWeight: common },
  ];
}

/** By label, and then the group of all other blows. */
export function typeGroups(table: InjuryEntry[]): TypeGroup[] {
  if (!known.has(table)) known.set(table, groupsIn(table));
  return known.get(table) ?? [];
}

/** The entry's share of the injuries that such blows give to a creature that has none yet. */
export function chanceOf(entry: InjuryEntry, { listed, totalWeight }: TypeGroup): number {
  return entry.types.length === 0 || listed.has(entry) ? entry.weight / totalWeight : 0;
}

/** The options of a drop-down. There are none if the type of a blow makes no difference. */
export function typeOptions(table: InjuryEntry[] | undefined): TemplateResult[] {
  const named = table ? typeGroups(table).filter(({ type }) => type) : [];
  const choices = named.length > 0 ? [{ type: "", label: say("damage_type.none") }, ...named] : [];
  return choices.map(({ type, label }) => html`<option value=${type}>${label}</option>`);
}
