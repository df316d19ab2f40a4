/** Which of Foundry's statuses stands for each of the rules' conditions. */

import { fixedId } from "../foundry/api";
import { say } from "../words";

export const ICONS = "modules/bleedout/icons";

/** For each condition, our icon for where the system lacks it. */
const CONDITIONS = {
  bleeding: "icons/svg/blood.svg",
  dead: "icons/svg/skull.svg",
  dying: `${ICONS}/dying.svg`,
  helpless: `${ICONS}/helpless.svg`,
  prone: "icons/svg/falling.svg",
  stable: `${ICONS}/stable.svg`,
  staggered: `${ICONS}/staggered.svg`,
  stunned: "icons/svg/daze.svg",
  unconscious: "icons/svg/unconscious.svg",
};

export const CONDITION_IDS = Object.keys(CONDITIONS);

/** Statuses that leave a creature at an attacker's mercy, as the systems name them. */
export const HELPLESS = [
  "helpless",
  "unconscious",
  "sleep",
  "sleeping",
  "paralysis",
  "paralyzed",
  "petrified",
];

interface Status {
  id: string;
  _id?: string;
  name: string;
  img: string;
}

/** The list is an array, a proxy or a plain object, by version and system. */
export function registeredStatus(id: string): Status | undefined {
  return (Object.values(CONFIG.statusEffects) as Status[]).find((status) => status.id === id);
}

function register(status: Status): void {
  if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
  else Reflect.set(CONFIG.statusEffects, status.id, status);
}

/**
 * Picks the system's status for each condition, and adds ours to the token HUD where it has none.
 * Call at `setup` or later, when systems have finished rebuilding the list.
 */
export function chooseStatuses(falseFriends: string[] = []): Map<string, string> {
  const otherNames: Record<string, string> = {
    bleeding: "bleed",
    stunned: "stun",
    dead: CONFIG.specialStatusEffects.DEFEATED,
  };
  const statuses = new Map<string, string>();
  for (const [condition, img] of Object.entries(CONDITIONS)) {
    const other = otherNames[condition] ?? condition;
    let names = condition === "dead" ? [other] : [condition, other];
    if (falseFriends.includes(condition)) names = [`bleedout-${condition}`];
    const id = names.find(registeredStatus) ?? names[0] ?? condition;
    if (!registeredStatus(id)) {
      // While any status lacks an `_id`, dnd5e 6 takes every new effect for a condition, and fails.
      register({ id, _id: fixedId(condition), img, name: say(`condition.${condition}`) });
    }
    statuses.set(condition, id);
  }
  return statuses;
}
