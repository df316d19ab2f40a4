/** Pathfinder 1's spells, and the potions, scrolls and wands that are made from them. */
import { numberAt, read } from "../../foundry/api";
import { actorsAt, type ItemKind, type Items, knownAs, sourcesOf } from "../../sheets/items";
import { likelyLevel, limitsFor, SPELL_HOLDERS } from "../../sheets/third-edition-items";

/** Each spell's id in the compendium, and its action's, which a scroll or a wand keeps too. */
const SPELLS: [kind: ItemKind, name: string, item: string, action: string][] = [
  ["heal", "Heal", "4re1j2w8wkvsvnsi", "mj6kc8l17hp5foa3"],
  ["heal", "Mass Heal", "klcvk9ct1l7mhjwp", "ekd43xchvafrtfco"],
  ["stabilise", "Stabilize", "fipqx43u5blpjsvo", "ncboqe1l7g4pnjr2"],
  ["raise", "Raise Dead", "c5anior2ysy6s2xy", "wgol4xaisa6p2voa"],
  ["raise", "Reincarnate", "3w1ozzzf8hk0gdzm", "nrhp2c6q1spex5gv"],
  ["raise", "Resurrection", "thh46ghi51lrl3cl", "3bset5aly9el2ot9"],
  ["raise", "True Resurrection", "mxqi375ya2rka7cp", "5q9q9it912kjn151"],
  // These roll as healing, but give temporary hit points or repair objects.
  ["nothing", "Aid", "ibk7jrc5rwubpia6", "z3mn4crx0k8oqva0"],
  ["nothing", "False Life", "3ze0kso9hxff5u2f", "r7hedq5kywfyniuq"],
  ["nothing", "Greater False Life", "ytyr7ttgr5xyk92t", "qo76t3tkknjzo7bw"],
  ["nothing", "Make Whole", "x23pz2agjub1eh89", "s6bdbadonrhk2419"],
  ["nothing", "Greater Make Whole", "fx6g1lx5mq5ghbsk", "ok17q189gcrbvgd6"],
];
const BY_SOURCE = Object.fromEntries(
  SPELLS.flatMap(([kind, _name, ...ids]) => ids.map((id) => [id, kind])),
);

interface Action {
  _id: string;
  actionType: string;
  damage?: { parts?: { formula: string }[] };
}

const actionsOf = (item: Item) => read<Action[]>(item, "system.actions");
const healingAction = (item: Item) => actionsOf(item)?.find((it) => it.actionType === "heal");

function formulasOf(item: Item): string[] {
  return (healingAction(item)?.damage?.parts ?? []).map(({ formula }) => formula).filter(Boolean);
}

/** A holder keeps its spell's level only in the DC of its save, as `10 + 3[Spell Level] + …`. */
function levelOf(item: Item): number | undefined {
  if (String(item.type) === "spell") return numberAt(item, "spellLevel");
  if (!SPELL_HOLDERS.includes(read(item, "system.subType"))) return undefined;
  const inDc = String(read(healingAction(item), "save.dc")).match(/^10 \+ (\d)\[/)?.[1];
  return inDc ? Number(inDc) : likelyLevel(formulasOf(item), numberAt(item, "system.cl"));
}

export const items: Items = {
  factsOf(item) {
    const actions = actionsOf(item);
    if (!actions) return undefined;
    return {
      known: knownAs(BY_SOURCE, [...sourcesOf(item), ...actions.map(({ _id }) => _id)]),
      level: levelOf(item),
      heals: formulasOf(item).length > 0,
    };
  },

  useOn(message) {
    const item = read<Item | null>(message, "itemSource");
    if (!item) return undefined;
    const rolls = read<{ total: number }[]>(message, "systemRolls.attacks.0.damage") ?? [];
    const heals =
      read(message, "actionSource.data.actionType") ?? read(message, "actionSource.actionType");
    const targets = read<string[]>(message, "flags.pf1.metadata.targets");
    return {
      item,
      upcast: 0,
      healing:
        heals === "heal" && rolls.length > 0
          ? rolls.reduce((sum, { total }) => sum + total, 0)
          : undefined,
      targets: actorsAt(targets ?? read<string[]>(message, "system.targets") ?? []),
    };
  },

  limitsOf({ item }) {
    const action = healingAction(item) ?? actionsOf(item)?.[0];
    return limitsFor(item, formulasOf(item), read(action, "range.units"));
  },
};
