/** The Active Effects that Bleedout makes, in the formats of Foundry v13 and v14. */
import type { TokenIcon } from "../client/protocol";
import { fixedId, isV14, read, type UpdateData } from "../foundry/api";
import { aboutCondition, aboutLevel } from "../widgets/view";
import { say } from "../words";
import { described } from "./descriptions";
import { type EffectChange, MODIFIER_ICON } from "./modifier";
import { LEVEL_ID, registeredStatus, statusOf } from "./statuses";

const ALWAYS = 2;
const V13_MODES = { multiply: 1, add: 2, override: 5 };
/** After every other effect, so that an item which sets a score does not hide the modifier. */
const LAST = 1000;
/** An injury that overrides a score has taken the modifier into account. */
export const AFTER_MODIFIER = LAST + 2;

/** The condition that one of our effects shows, or `LEVEL_ID`. Undefined for anyone else's effect. */
export function shownBy(effect: ActiveEffect): string | undefined {
  return effect.id === LEVEL_ID ? LEVEL_ID : read<string>(effect, "flags.bleedout.shows");
}

/** From v14 on, an effect with no duration has no icon unless it asks for one. */
export function alwaysShown(): UpdateData {
  return isV14() ? { showIcon: ALWAYS } : {};
}

export async function conditionEffect(
  condition: string,
  takenIds: Set<string>,
): Promise<UpdateData> {
  const status = statusOf(condition);
  const effect = await ActiveEffect.implementation.fromStatusEffect(status);
  const { duration: _duration, start: _start, ...data } = effect.toObject() as UpdateData;
  // Where a status has an id of its own, the token HUD finds its effect by that id alone.
  const wanted = registeredStatus(status)?._id ?? fixedId(condition);
  const _id = takenIds.has(wanted) ? foundry.utils.randomID() : wanted;
  takenIds.add(_id);
  const about = aboutCondition(condition);
  return foundry.utils.mergeObject(data, {
    _id,
    statuses: [...new Set([status, ...effect.statuses])],
    description: described(about, data.description),
    flags: { bleedout: { shows: condition, about }, core: { overlay: condition === "dead" } },
    ...alwaysShown(),
  });
}

/** The changes that a condition's effect needs to be in force, and to say what it now does. */
export function refreshing(effect: ActiveEffect, condition: string): UpdateData {
  const about = aboutCondition(condition);
  const isStale = (read(effect, "flags.bleedout.about") ?? "") !== about;
  return {
    ...(effect.disabled && { disabled: false }),
    ...(isStale && {
      description: described(about, effect.description),
      "flags.bleedout.about": about,
    }),
  };
}

/** Rises come before falls, so that a system's own floor of 0 never cuts in between them. */
export function changesData(changes: EffectChange[], priority = LAST): UpdateData {
  const formatted = changes.map(({ key, type, value, points }) => ({
    key,
    value,
    priority: points < 0 ? priority - 1 : priority,
    ...(isV14() ? { type, phase: "initial" } : { mode: V13_MODES[type] }),
  }));
  return isV14() ? { system: { changes: formatted } } : { changes: formatted };
}

/** One effect is the wound level's icon and, in systems that roll from effects, the modifier. */
export function levelEffect(icon: TokenIcon | null, amount: number, changes: EffectChange[]) {
  const penalty = amount ? say("modifier.description", { points: Math.abs(amount) }) : "";
  const about = `${aboutLevel(icon)} ${penalty}`.trim();
  return {
    _id: LEVEL_ID,
    name: say(icon?.label ?? "modifier.name"),
    img: icon?.icon ?? MODIFIER_ICON,
    description: described(about),
    statuses: icon ? [icon.status] : [],
    disabled: false,
    // Systems rewrite an effect's changes as they apply them, so we keep what we asked for.
    flags: { bleedout: { shows: "wound", penalty: amount, changes, about } },
    ...changesData(changes),
    ...(icon && alwaysShown()),
  };
}

export function isSameLevel(effect: ActiveEffect, data: UpdateData): boolean {
  const compared = [
    "statuses",
    ...["penalty", "changes", "about"].map((it) => `flags.bleedout.${it}`),
  ];
  const summary = (source: object) => JSON.stringify(compared.map((path) => read(source, path)));
  return !effect.disabled && summary(effect._source) === summary(data);
}
