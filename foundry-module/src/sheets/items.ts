/** What an item does to wounds: as the GM has set it, or else as its data says. */
import { read } from "../foundry/api";
import { cureNamed } from "./cures";
import type { Cure } from "./happenings";

declare global {
  interface SettingConfig {
    /** A world setting, since only a GM can write one. An item's owner could edit a flag. */
    "bleedout.countsAs": [item: string, choice: string][];
  }
}

const HIGHEST_LEVEL = 9;
const LEVEL_OF_HEAL = 6;

/** What a spell or an item may be besides a cure that goes by its level. */
export type ItemKind = "heal" | "stabilise" | "raise" | "nothing";

/** What the GM can choose. A number is a cure's level. */
export const CHOICES: string[] = [
  ...Array.from({ length: HIGHEST_LEVEL + 1 }, (_, level) => String(level)),
  ...(["heal", "stabilise", "raise", "nothing"] satisfies ItemKind[]),
];

export interface ItemFacts {
  /** By its identifier or its source, which a translation leaves as they are. */
  known?: ItemKind;
  /** Of the spell that it is or holds. Undefined for anything else. */
  level?: number;
  /** Using it rolls for hit points to give back. */
  heals: boolean;
}

export type ItemEffect = { kind: "cure"; cure: Cure } | { kind: "stabilise" | "raise" };

/** A use of an item, as its chat card tells it. Its author can have written anything there. */
export interface ItemUse {
  item: Item;
  /** By how many levels it was cast above its own. */
  upcast: number;
  /** The hit points that this card has rolled. */
  healing?: number;
  targets: Actor[];
  /** It is not the card of the use itself, but a later roll or the like. */
  isFollowUp?: boolean;
}

/** The most that one use can give, by the item and its owner alone. */
export interface ItemLimits {
  healing: number;
  targets: number;
  upcast: number;
}

/** How a game system keeps its spells, and tells of their use. */
export interface Items {
  /** Undefined for an item that cannot be used, such as a class. */
  factsOf(item: Item): ItemFacts | undefined;
  useOn(message: ChatMessage): ItemUse | undefined;
  limitsOf(use: ItemUse): ItemLimits;
}

/** All copies of an item share it. The stored name stays while an item is shown as unidentified. */
export const choiceKey = ({ type, _source }: Item): string => `${type}/${_source.name}`;

export function chosenFor(item: Item): string | undefined {
  return new Map(game.settings.get("bleedout", "countsAs")).get(choiceKey(item));
}

export function effectOf(items: Items, item: Item, upcast = 0): ItemEffect | undefined {
  const facts = items.factsOf(item);
  return facts && effectAs(chosenFor(item), facts, item.name, upcast);
}

/** `choice` is the GM's. Without one, the item's facts decide. */
export function effectAs(
  choice: string | undefined,
  facts: ItemFacts,
  name: string,
  upcast = 0,
): ItemEffect | undefined {
  const kind = choice ?? facts.known;
  if (kind === "nothing") return undefined;
  if (kind === "stabilise" || kind === "raise") return { kind };
  if (kind === "heal") {
    const level =
      (choice ? Math.max(facts.level ?? 0, LEVEL_OF_HEAL) : facts.level) ?? LEVEL_OF_HEAL;
    return { kind: "cure", cure: { spell: "heal", level: level + upcast } };
  }
  if (kind) return { kind: "cure", cure: { level: Number(kind) + upcast } };
  const level = facts.level === undefined ? undefined : facts.level + upcast;
  const isSpell = facts.heals && level !== undefined;
  const cure = cureNamed(name, level) ?? (isSpell ? { level } : undefined);
  return cure && { kind: "cure", cure };
}

/** The cure behind healing that the game system applies from a chat card. */
export function cureOn(items: Items, message: ChatMessage | null | undefined): Cure | undefined {
  const use = message && items.useOn(message);
  const effect = use && effectOf(items, use.item, use.upcast);
  return effect?.kind === "cure" ? { ...effect.cure, casting: message?.id } : undefined;
}

/** The ids of the compendium entries that an item was copied from, and its own. */
export function sourcesOf(item: Item): string[] {
  const uuids = ["_stats.compendiumSource", "flags.core.sourceId"].map((at) => read(item, at));
  return [...uuids, item.id].map((uuid) => String(uuid).split(".").at(-1) ?? "");
}

export function knownAs(known: Record<string, ItemKind>, keys: unknown[]): ItemKind | undefined {
  const key = keys.map(String).find((each) => Object.hasOwn(known, each));
  return key === undefined ? undefined : known[key];
}

/** The most that these formulas can roll together. */
export function highestRoll(formulas: string[], data: object): number {
  const most = (formula: string) =>
    new Roll(formula, { ...data }).evaluateSync({ maximize: true }).total;
  return formulas.reduce((sum, formula) => sum + most(formula), 0);
}

/** The actors at these uuids, of actors or of tokens, that still exist. */
export function actorsAt(uuids: string[]): Actor[] {
  const found = uuids.map((uuid) => fromUuidSync(uuid, { strict: false }));
  const actors = found.map((each) => (each instanceof Actor ? each : read(each, "actor")));
  return [...new Set(actors)].filter((each) => each instanceof Actor);
}
