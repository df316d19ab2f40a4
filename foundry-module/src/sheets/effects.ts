/** The Active Effects that Bleedout makes, in the shapes of Foundry v13 and v14. */

import { type Changes, fixedId, isV14, read } from "../foundry/api";
import { say } from "../words";
import { ICONS, registeredStatus } from "./statuses";

const ALWAYS = 2;
const V13_MODES = { add: 2, override: 5 };
/** After every other effect, so that an item which sets a score does not hide the penalty. */
const LAST = 1000;

export const WOUND_ID = fixedId("wound");

export interface EffectChange {
  key: string;
  type: keyof typeof V13_MODES;
  value: string;
  /** How many points it takes off the score. */
  points: number;
}

/** The condition that one of our effects shows, or "wound". Undefined for anyone else's effect. */
export function shownBy(effect: ActiveEffect): string | undefined {
  return read<string>(effect, "flags.bleedout.shows");
}

/** From v14 on, an effect with no duration has no icon unless it asks for one. */
export function alwaysShown(): Changes {
  return isV14() ? { showIcon: ALWAYS } : {};
}

export async function conditionEffect(
  actor: Actor,
  condition: string,
  status: string,
): Promise<Changes> {
  const effect = await ActiveEffect.implementation.fromStatusEffect(status);
  const { duration: _duration, start: _start, ...data } = effect.toObject() as Changes;
  // Where a status has an id of its own, the token HUD finds its effect by that id alone.
  const id = registeredStatus(status)?._id ?? fixedId(condition);
  return foundry.utils.mergeObject(data, {
    _id: actor.effects.has(id) ? foundry.utils.randomID() : id,
    statuses: [...new Set([status, ...effect.statuses])],
    flags: { bleedout: { shows: condition }, core: { overlay: condition === "dead" } },
    ...alwaysShown(),
  });
}

/** One effect is the wound level's icon and, in systems that roll from effects, its penalty. */
export function woundEffect(wound: string, penalty: number, changes: EffectChange[]): Changes {
  const shaped = changes.map(({ key, type, value }) => ({
    key,
    value,
    priority: LAST,
    ...(isV14() ? { type, phase: "initial" } : { mode: V13_MODES[type] }),
  }));
  return {
    _id: WOUND_ID,
    name: say(`system.wound.${wound}`),
    img: `${ICONS}/wound-${wound}.svg`,
    description: penalty < 0 ? say("system.penalty.description", { points: -penalty }) : "",
    statuses: [`wound-${wound}`],
    disabled: false,
    // Systems rewrite an effect's changes as they apply them, so we keep what we asked for.
    flags: { bleedout: { shows: "wound", wound, penalty, changes } },
    ...(isV14() ? { system: { changes: shaped } } : { changes: shaped }),
    ...alwaysShown(),
  };
}

export function isSameWound(effect: ActiveEffect, data: Changes): boolean {
  const look = (source: object) =>
    JSON.stringify(
      ["wound", "penalty", "changes"].map((key) => read(source, `flags.bleedout.${key}`)),
    );
  return !effect.disabled && look(effect) === look(data);
}

/** The changes that our wound effect is making now. */
export function woundChanges(actor: Actor): EffectChange[] {
  const effect = actor.effects.get(WOUND_ID);
  return (effect?.active && read<EffectChange[]>(effect, "flags.bleedout.changes")) || [];
}
