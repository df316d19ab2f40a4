/** D35E's spells, and the potions, scrolls and wands that are made from them. */
import { actorsOf, numberAt, read, worldTokens } from "../../foundry/api";
import { type ItemKind, type Items, knownAs, sourcesOf } from "../../sheets/items";
import { likelyLevel, limitsFor, SPELL_HOLDERS } from "../../sheets/third-edition-items";

/** Heal and Mass Heal; Raise Dead, Reincarnate, Resurrection and True Resurrection. */
const BY_SOURCE: Record<string, ItemKind> = {
  fz3Y3vSN2dMZE27G: "heal",
  clHUQraBWbH9h6Ij: "heal",
  Rn73xj1IZfNc8rzt: "raise",
  "5jOtmyyBrOrsLtGk": "raise",
  "0W1i2QMcZuNrkITC": "raise",
  ra4epZZhQd8mqIEy: "raise",
};

function formulasOf(item: Item): string[] {
  if (read(item, "system.actionType") !== "heal") return [];
  return (read<string[][]>(item, "system.damage.parts") ?? []).flatMap(
    ([formula]) => formula || [],
  );
}

/** A holder keeps its spell's level only in the DC of its save: 10, the level, and half of it. */
function levelOf(item: Item): number | undefined {
  if (String(item.type) === "spell")
    return (numberAt(item, "system.level") ?? 0) + (numberAt(item, "system.slOffset") ?? 0);
  if (!SPELL_HOLDERS.includes(read(item, "system.consumableType"))) return undefined;
  const dc = numberAt(item, "system.save.dc") ?? 0;
  if (dc >= 10) return Math.ceil(((dc - 10) * 2) / 3);
  return likelyLevel(formulasOf(item), numberAt(item, "system.baseCl"));
}

/** The button's own value is never below 1, so healing is read from the rolls that it holds. */
function totalOn(card: Element): number | undefined {
  const json = card.querySelector<HTMLElement>('[data-action="applyDamage"]')?.dataset.json;
  const parts: object[] | undefined = json ? JSON.parse(json) : undefined;
  return parts?.reduce((sum: number, part) => sum + (numberAt(part, "roll.total") ?? 0), 0);
}

export const items: Items = {
  factsOf(item) {
    if (read(item, "system.actionType") === undefined) return undefined;
    return {
      known: knownAs(BY_SOURCE, [read(item, "system.originId"), ...sourcesOf(item)]),
      level: levelOf(item),
      heals: formulasOf(item).length > 0,
    };
  },

  useOn(message) {
    if (!message.content.includes("data-item-id")) return undefined;
    const content = new DOMParser().parseFromString(message.content, "text/html");
    const card = content.querySelector<HTMLElement>("[data-item-id]");
    const item = message.speakerActor?.items.get(card?.dataset.itemId ?? "");
    if (!card || !item) return undefined;
    const ids = [...card.querySelectorAll<HTMLElement>("img[data-target]")].map(
      ({ dataset }) => dataset.target,
    );
    const { scene } = message.speaker;
    const isTarget = ({ id, parent }: TokenDocument) =>
      ids.includes(id ?? "") && (!scene || parent?.id === scene);
    return {
      item,
      upcast: 0,
      healing: formulasOf(item).length > 0 ? totalOn(card) : undefined,
      targets: ids.length > 0 ? actorsOf(worldTokens().filter(isTarget)) : [],
    };
  },

  limitsOf: ({ item }) => limitsFor(item, formulasOf(item), read(item, "system.range.units")),
};
