import type { WorldInfo } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { isDead, isWounded, lastingDamage, worstFirst } from "../creatures";

export const GROUPS = ["hurt", "unhurt", "dead", "untracked"] as const;
export type Group = (typeof GROUPS)[number];
export type Filter = "all" | "combat" | "players" | "wounded" | "unread";

export const isUnread = ({ details }: Creature): boolean =>
  details.tracked && details.unread.length > 0;

function groupOf(creature: Creature): Group {
  const { view, details } = creature;
  if (!details.tracked) return "untracked";
  if (isDead(creature)) return "dead";
  const noteworthy = details.prompt || view.conditions.length || lastingDamage(creature).length;
  return isWounded(creature) || noteworthy ? "hurt" : "unhurt";
}

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function passes(filter: Filter, world: WorldInfo): (creature: Creature) => boolean {
  const combatants = new Set(world.combatants);
  return {
    all: () => true,
    combat: ({ id }: Creature) => combatants.has(id),
    players: ({ details }: Creature) => details.player,
    wounded: isWounded,
    unread: isUnread,
  }[filter];
}

/** Which creatures are listed, in which group and order. It can be held still. */
export class Arrangement {
  filter: Filter = "all";
  search = "";
  #places = new Map<string, Group>();
  #criteria = "";

  /** While `held`, those already listed keep their places and any others join at the end. */
  arrange(
    creatures: Map<string, Creature>,
    world: WorldInfo,
    held: boolean,
  ): Map<Group, Creature[]> {
    const criteria = `${this.filter} ${this.search}`;
    if (!held || criteria !== this.#criteria) this.#places = new Map();
    this.#criteria = criteria;

    const sought = plain(this.search.trim());
    const newcomers = [...creatures.values()]
      .filter(({ id }) => !this.#places.has(id))
      .filter(passes(this.filter, world))
      .filter(({ details }) => !sought || plain(details.name).includes(sought))
      .sort(worstFirst);
    for (const creature of newcomers) this.#places.set(creature.id, groupOf(creature));

    const groups = new Map<Group, Creature[]>(GROUPS.map((group) => [group, []]));
    for (const [id, group] of this.#places) {
      const creature = creatures.get(id);
      if (creature) groups.get(group)?.push(creature);
    }
    return groups;
  }
}
