/** D35E keeps conditions as booleans on the actor. A flag in the same write says which are ours. */

import { isOurs, listen, read, tokensOf, type UpdateData } from "../../foundry/api";
import { clickerOf, markIfClicked } from "../../foundry/clicks";
import { alwaysShown } from "../../sheets/effects";
import { conditionOf } from "../../sheets/statuses";
import type { Capture, Switches } from "../game-system";

export const CONDITIONS = "system.attributes.conditions";
const CLAIMED = "flags.bleedout.switched";

function isOn(actor: Actor, status: string): boolean {
  return read(actor, `${CONDITIONS}.${status}`) === true;
}

function claimed(actor: Actor): string[] {
  return read<string[]>(actor, CLAIMED) ?? [];
}

function ours(actor: Actor): string[] {
  return claimed(actor).filter((status) => isOn(actor, status));
}

/** Those of our statuses that one of the system's icons shows. */
function oursShownBy({ parent, statuses }: ActiveEffect): string[] {
  return parent instanceof Actor ? claimed(parent).filter((status) => statuses.has(status)) : [];
}

/** Call before an update is sent. A click on an icon ends in such an update too. */
export function markClicks(actor: Actor, changes: object, options: object, capture: Capture): void {
  const switchesTo = (status: string, on: boolean) =>
    read(changes, `${CONDITIONS}.${status}`) === on && isOn(actor, status) !== on;
  const isClicked = (status: string, on: boolean) =>
    switchesTo(status, on) && markIfClicked(options, actor, { status, on });
  for (const status of ours(actor)) isClicked(status, false);
  for (const status of Object.keys(read<object>(changes, CONDITIONS) ?? {})) {
    if (!capture.mayRule(actor, status) || !isClicked(status, true)) continue;
    foundry.utils.setProperty(changes, CLAIMED, [...ours(actor), status].sort());
  }
}

/**
 * The system draws a linked actor's icons only if the browser that updates it has its token in view.
 * Ours are written by the GM, who may be on another scene than the players.
 */
export async function drawingIcons<T>(actor: Actor, update: () => Promise<T>): Promise<T> {
  const before = claimed(actor);
  const updated = await update();
  const after = claimed(actor);
  if (String(before) === String(after) || actor.token) return updated;
  const tokens = tokensOf(actor);
  if (tokens.length === 0 || tokens.some(({ parent }) => parent?.isView)) return updated;
  for (const status of new Set([...before, ...after])) {
    const icon = { active: isOn(actor, status), overlay: status === "dead" };
    await actor.toggleStatusEffect(status, icon);
  }
  return updated;
}

export const switches: Switches = {
  holds: (status) => read(CONFIG, `D35E.conditions.${status}`) !== undefined,
  isOn,
  ours,

  changes(actor, statuses) {
    const mine = ours(actor);
    const added = statuses.filter((status) => !isOn(actor, status));
    // The system switches Helpless on with Unconscious, and never switches it off again.
    const riders = added.includes("unconscious") && !isOn(actor, "helpless") ? ["helpless"] : [];
    const claim = new Set([...mine.filter((it) => statuses.includes(it)), ...added, ...riders]);
    const changes: UpdateData = {};
    for (const status of new Set([...mine, ...added])) {
      if (claim.has(status) !== isOn(actor, status)) {
        changes[`${CONDITIONS}.${status}`] = claim.has(status);
      }
    }
    const sorted = [...claim].sort();
    if (sorted.join() !== claimed(actor).join()) changes[CLAIMED] = sorted;
    return changes;
  },

  disown: (actor, status) => ({ [CLAIMED]: claimed(actor).filter((other) => other !== status) }),

  watch(tell) {
    listen("updateActor", (actor: Actor, changes: object, options: object, sender: string) => {
      if (isOurs(options)) return;
      for (const status of claimed(actor)) {
        const on = read<boolean>(changes, `${CONDITIONS}.${status}`);
        const userId = clickerOf(status, options, sender);
        const condition = conditionOf(status);
        if (on === false || (on && userId)) tell({ actor, condition, on, userId });
      }
    });
    listen("preCreateActiveEffect", (icon: ActiveEffect) => {
      if (oursShownBy(icon).length > 0) icon.updateSource(alwaysShown());
    });
  },
};
