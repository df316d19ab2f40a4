/** Tests and orderings of creatures that several parts of the panel use. */
import type { Manifest } from "../client/protocol";
import type { Creature } from "../client/types";
import { sayLastingDamage } from "../widgets/view";

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export const idsOf = (creatures: Creature[]): string[] => creatures.map(({ id }) => id);

export const isDead = ({ view }: Creature): boolean => view.conditions.includes("dead");

export const isWounded = (creature: Creature): boolean =>
  creature.details.status.severity > 0 && !isDead(creature);

export const isAtRisk = ({ details }: Creature): boolean =>
  details.tracked && details.status.at_risk;

export const isUnread = ({ details }: Creature): boolean =>
  details.tracked && details.unread.length > 0;

export const hasLastingDamage = (manifest: Manifest, { view }: Creature): boolean =>
  sayLastingDamage(manifest, view).length > 0;

/**
 * The steps that the GM may send for a creature. A waiting creature is offered every step, because
 * its status is from before the blow, and the answer decides which steps will apply.
 */
export function stepsFor({ steps }: Manifest, { details }: Creature): string[] {
  if (!details.tracked) return [];
  return details.prompt ? Object.keys(steps) : details.status.steps;
}

export const playersFirst = (a: Creature, b: Creature): number =>
  Number(b.details.player) - Number(a.details.player);

/** Waiting creatures come first, because their severity does not include the blow yet. */
export function worstFirst({ conditions }: Manifest): (a: Creature, b: Creature) => number {
  const roundsLeft = ({ view, details }: Creature) =>
    (view.conditions.some((name) => conditions[name]?.urgent) && details.status.deadline?.rounds) ||
    0;
  return (a, b) =>
    Number(b.details.prompt !== null) - Number(a.details.prompt !== null) ||
    b.details.status.severity - a.details.status.severity ||
    playersFirst(a, b) ||
    roundsLeft(a) - roundsLeft(b) ||
    byName(a.details.name, b.details.name);
}

/** Player characters first, then the more skilled. */
export function healersAmong(creatures: Creature[]): Creature[] {
  const bonus = ({ details }: Creature) => details.status.healer?.bonus ?? 0;
  return creatures
    .filter(({ details }) => details.tracked && details.status.healer)
    .sort((a, b) => playersFirst(a, b) || bonus(b) - bonus(a));
}
