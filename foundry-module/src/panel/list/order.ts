import type { Manifest, WorldInfo } from "../../client/protocol";
import type { Creature } from "../../client/types";
import type { PanelContext } from "../context";
import { hasLastingDamage, isDead, isUnread, isWounded, worstFirst } from "../creatures";
import type { Filter } from "../host";

const GROUPS = ["hurt", "unhurt", "dead", "untracked"] as const;
export type Group = (typeof GROUPS)[number];

function groupOf(manifest: Manifest, creature: Creature): Group {
  const { view, details } = creature;
  if (!details.tracked) return "untracked";
  if (isDead(creature)) return "dead";
  const noteworthy =
    details.prompt ||
    view.conditions.length ||
    view.injuries.length ||
    hasLastingDamage(manifest, creature);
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

/** Which creatures are listed, in which group and order. */
export class ListOrder {
  filter: Filter = "all";
  search = "";
  #places = new Map<string, Group>();
  #criteria = "";

  /** While `held`, those already listed keep their places and any others join at the end. */
  arrange(
    { client: { creatures }, world, manifest }: PanelContext,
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
      .sort(worstFirst(manifest));
    for (const creature of newcomers) this.#places.set(creature.id, groupOf(manifest, creature));

    const groups = new Map<Group, Creature[]>(GROUPS.map((group) => [group, []]));
    for (const [id, group] of this.#places) {
      const creature = creatures.get(id);
      if (creature) groups.get(group)?.push(creature);
    }
    return groups;
  }
}
