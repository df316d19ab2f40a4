/** dnd5e's spells, scrolls and potions. A wand or a staff casts a copy of its spell. */
import { numberAt, read, systemMajorVersion } from "../../foundry/api";
import {
  actorsAt,
  highestRoll,
  type ItemKind,
  type Items,
  type ItemUse,
  knownAs,
  sourcesOf,
} from "../../sheets/items";

const BY_IDENTIFIER: Record<string, ItemKind> = {
  heal: "heal",
  "mass-heal": "heal",
  "power-word-heal": "heal",
  "spare-the-dying": "stabilise",
  "healers-kit": "stabilise",
  revivify: "raise",
  "raise-dead": "raise",
  reincarnate: "raise",
  resurrection: "raise",
  "true-resurrection": "raise",
};

/** The same in the system's compendiums of 2014 and 2024, for copies that have no identifier. */
const BY_SOURCE: Record<string, ItemKind> = {
  qcYitWoSMTnKkzM1: "heal",
  phbsplHeal000000: "heal",
  Y6oItIuhOJZ0i0FC: "heal",
  phbsplMassHeal00: "heal",
  phbsplPowerWordH: "heal",
  "8zT7njvqbpXs4Cel": "stabilise",
  phbsplSparetheDy: "stabilise",
  "6rocoBx5jdzG1QQH": "stabilise",
  phbagHealersKit0: "stabilise",
  LmRHHMtplpxr9fX6: "raise",
  phbsplRevivify00: "raise",
  AGFMPAmuzwWO6Dfz: "raise",
  phbsplRaiseDead0: "raise",
  zMEo5DKK8uxsuWnq: "raise",
  phbsplReincarnat: "raise",
  jhhT9PsHy5A7EojO: "raise",
  phbsplResurrecti: "raise",
  qLeEXZDbW5y4bmLY: "raise",
  phbsplTrueResurr: "raise",
};

/** A healing potion holds no spell, so it counts as one level for each step of its rarity. */
const RARITIES: unknown[] = ["common", "uncommon", "rare", "veryRare", "legendary"];

interface Activity {
  type: string;
  healing?: { types: Iterable<string> };
  getDamageConfig(): { rolls: { parts: string[]; data: object }[] };
}

interface Message extends ChatMessage {
  getAssociatedItem(): Item | undefined;
  getOriginatingMessage(): ChatMessage;
}

/** Version 5 has the actor's `uuid`; version 6, `actor`. */
interface Target {
  uuid?: string;
  actor?: string;
}

/** Where a card keeps its item and its targets. */
const factsPath = () => (systemMajorVersion() < 6 ? "flags.dnd5e" : "system");

function activitiesOf(item: Item): Activity[] | undefined {
  const activities = read<{ values(): Iterable<Activity> }>(item, "system.activities");
  return activities && [...activities.values()];
}

/** The same kind of activity gives temporary hit points, under another type. */
function givesHitPoints({ type, healing }: Activity): boolean {
  return type === "heal" && [...(healing?.types ?? [])].includes("healing");
}

function levelOf(item: Item): number | undefined {
  if (String(item.type) === "spell") return numberAt(item, "system.level");
  if (read(item, "system.type.value") !== "potion")
    return numberAt(item, "flags.dnd5e.spellLevel.value");
  return Math.max(0, RARITIES.indexOf(read(item, "system.rarity"))) + 1;
}

/** The last dose of a potion, or a scroll, is deleted as it is used, and kept on its card. */
function usedUp(message: Message): Item | undefined {
  const id = read(message, `${factsPath()}.item.id`);
  const deleted = read<{ _id: string }[]>(message.getOriginatingMessage(), "system.deltas.deleted");
  const data = deleted?.find(({ _id }) => _id === id);
  const parent = message.speakerActor;
  return data && parent ? new CONFIG.Item.documentClass(data as never, { parent }) : undefined;
}

/** A scroll's own level already has the levels that its card calls scaling. */
function upcastOn(usage: ChatMessage, item: Item): number {
  if (String(item.type) !== "spell") return 0;
  const slot = numberAt(usage, systemMajorVersion() < 6 ? "system.spellLevel" : "system.level");
  const bySlot = slot === undefined ? undefined : slot - (levelOf(item) ?? 0);
  return Math.max(0, bySlot ?? numberAt(usage, "system.scaling") ?? 0);
}

/** Its owner's best slot, or the level at which a wand or a scroll casts it. */
function highestLevel(item: Item): number {
  const slots = Object.values(read<object>(item.actor, "system.spells") ?? {});
  const levels = slots.map((slot) => numberAt(slot, "max") && numberAt(slot, "level"));
  const fixed = numberAt(item, "system.linkedActivity.spell.level");
  return Math.max(...[...levels, fixed].map((level) => level ?? 0));
}

function limitsOf({ item, upcast }: ItemUse) {
  const scaling = { "flags.dnd5e.scaling": upcast };
  const scaled = upcast ? (item.clone(scaling as object, { keepId: true }) as Item) : item;
  const activities = activitiesOf(scaled) ?? [];
  const most = activities.filter(givesHitPoints).map((activity) => {
    const { rolls } = activity.getDamageConfig();
    return rolls.reduce((sum, { parts, data }) => sum + highestRoll(parts, data), 0);
  });
  const counts = activities.map((activity) => numberAt(activity, "target.affects.count"));
  return {
    healing: Math.max(0, ...most),
    targets: Math.max(1, ...counts.map((count) => count || Number.POSITIVE_INFINITY)),
    upcast: Math.max(0, highestLevel(item) - (levelOf(item) ?? 0)),
  };
}

export const items: Items = {
  factsOf(item) {
    const activities = activitiesOf(item);
    if (!activities) return undefined;
    return {
      known:
        knownAs(BY_IDENTIFIER, [read(item, "system.identifier")]) ??
        knownAs(BY_SOURCE, sourcesOf(item)),
      level: levelOf(item),
      heals: activities.some(givesHitPoints),
    };
  },

  useOn(card) {
    const message = card as Message;
    const item = message.getAssociatedItem() ?? usedUp(message);
    if (!item) return undefined;
    const usage = message.getOriginatingMessage();
    const rolls = message.rolls.filter((roll) => read(roll, "options.type") === "healing");
    const targets = read<Target[]>(message, `${factsPath()}.targets`) ?? [];
    return {
      item,
      upcast: upcastOn(usage, item),
      healing: rolls.length ? rolls.reduce((sum, roll) => sum + (roll.total ?? 0), 0) : undefined,
      targets: actorsAt(targets.map(({ uuid, actor }) => actor ?? uuid ?? "")),
      isFollowUp: String(message.type) !== "usage",
    };
  },

  limitsOf,
};
