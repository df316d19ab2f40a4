/** Which of Foundry's statuses stands for each of the ruleset's conditions. */
import type { Manifest } from "../client/protocol";
import { fixedId } from "../foundry/api";
import { aboutCondition, sayCondition } from "../widgets/view";

import { described } from "./descriptions";

/** The id of the one effect that shows a wound level and carries the ruleset's modifier. */
export const LEVEL_ID = fixedId("wound");

interface Status {
  id: string;
  _id?: string;
  name: string;
  img: string;
  description?: string;
}

const statuses = new Map<string, string>();
/** The ids of those that we have registered. */
const added = new Set<string>();

export function statusOf(condition: string): string {
  if (condition === "dead") return CONFIG.specialStatusEffects.DEFEATED;
  return statuses.get(condition) ?? condition;
}

export function conditionOf(status: string): string {
  if (status === statusOf("dead")) return "dead";
  return [...statuses].find(([, id]) => id === status)?.[0] ?? status;
}

/** The list is an array, a proxy or a plain object, by version and system. */
export function registeredStatus(id: string): Status | undefined {
  return (Object.values(CONFIG.statusEffects) as Status[]).find((status) => status.id === id);
}

export function isRulesetCondition(condition: string): boolean {
  return statuses.has(condition);
}

/** Game systems' names for one condition, so that one injury table serves them all. */
const SYNONYMS = [
  ["blinded", "blind"],
  ["deafened", "deaf"],
  ["frightened", "fear"],
  ["poisoned", "poison"],
  ["diseased", "disease"],
  ["paralyzed", "paralysed", "paralysis"],
  ["stunned", "stun"],
  ["restrained", "restrain"],
  ["sleeping", "asleep", "sleep"],
  ["bleeding", "bleed"],
];

/** The status that an injury means by this word, in any letter case. No injury sets Dead. */
export function statusNamed(word: string): string | undefined {
  const wanted = word.toLowerCase();
  const all = Object.values(CONFIG.statusEffects) as Status[];
  const withId = (name: string) => all.find(({ id }) => id.toLowerCase() === name) ?? [];
  const [named] = [wanted, ...(SYNONYMS.find((names) => names.includes(wanted)) ?? [])].flatMap(
    withId,
  );
  const status = named ?? all.find(({ name }) => game.i18n.localize(name).toLowerCase() === wanted);
  return status?.id === statusOf("dead") ? undefined : status?.id;
}

/**
 * Picks the system's status for each condition, and adds ours to the token HUD where it has none.
 * Call at `setup` or later, when systems have finished rebuilding the list.
 */
export function chooseStatuses(manifest: Manifest, misleadingStatuses: string[] = []): void {
  const effectIds = new Set([LEVEL_ID]);
  for (const [condition, { icon, statuses: others }] of Object.entries(manifest.conditions)) {
    let own = condition === "dead" ? statusOf(condition) : condition;
    if (misleadingStatuses.includes(own)) own = `bleedout-${own}`;
    const id =
      [...(others.includes(condition) ? [] : [own]), ...others].find(registeredStatus) ?? own;
    statuses.set(condition, id);

    // An id has room for only eight letters of a name, so two conditions may want the same one.
    const _id = fixedId(effectIds.has(fixedId(condition)) ? effectIds.size + condition : condition);
    effectIds.add(_id);
    const description = described(aboutCondition(condition));
    const registered = registeredStatus(id);
    if (registered && added.has(id)) registered.description = description;
    if (registered) continue;
    added.add(id);
    // While any status lacks an `_id`, dnd5e 6 takes every new effect for a condition, and fails.
    const status = { id, _id, img: icon, name: sayCondition(condition), description };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else Reflect.set(CONFIG.statusEffects, id, status);
  }
}
