/** Questions about creatures that several parts of the panel ask. */
import { type Creature, isBirthright } from "../client/types";

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export const idsOf = (creatures: Creature[]): string[] => creatures.map(({ id }) => id);

export const isDead = ({ view }: Creature): boolean => view.conditions.includes("dead");

export const isWounded = (creature: Creature): boolean =>
  creature.details.status.severity > 0 && !isDead(creature);

export const isAtRisk = ({ details }: Creature): boolean =>
  details.tracked && details.status.at_risk;

export const offers = ({ details }: Creature, step: string): boolean =>
  details.tracked && details.status.steps.includes(step);

export const lastingDamage = ({ view }: Creature): [string, number][] =>
  Object.entries(isBirthright(view) ? view.ability_damage : view.stat_damage);

const roundsToLive = ({ view, details }: Creature): number =>
  (view.conditions.includes("dying") && details.status.deadline?.rounds) || 0;

/** One who waits comes first, since the blow that it waits on is not yet in its severity. */
export function worstFirst(a: Creature, b: Creature): number {
  return (
    Number(b.details.prompt !== null) - Number(a.details.prompt !== null) ||
    b.details.status.severity - a.details.status.severity ||
    Number(b.details.player) - Number(a.details.player) ||
    roundsToLive(a) - roundsToLive(b) ||
    byName(a.details.name, b.details.name)
  );
}

export const healingBonus = ({ details }: Creature): number => details.status.healer?.bonus ?? 0;

/** Player characters first, then the more skilled. */
export function healersAmong(creatures: Creature[]): Creature[] {
  return creatures
    .filter(({ details }) => details.tracked && details.status.healer)
    .sort(
      (a, b) =>
        Number(b.details.player) - Number(a.details.player) || healingBonus(b) - healingBonus(a),
    );
}
