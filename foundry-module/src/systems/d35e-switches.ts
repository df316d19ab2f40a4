/** D35E keeps conditions as booleans on the actor. A flag in the same write says which are ours. */
import { alwaysShown } from "./effects";
import { type Changes, isOurs, listen, read } from "./foundry";
import type { Switches } from "./game-system";
import { isAutomatic, judge, removalOf } from "./removals";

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
    const changes: Changes = {};
    for (const status of new Set([...mine, ...added])) {
      if (claim.has(status) !== isOn(actor, status)) {
        changes[`${CONDITIONS}.${status}`] = claim.has(status);
      }
    }
    const sorted = [...claim].sort();
    if (sorted.join() !== claimed(actor).join()) changes[CLAIMED] = sorted;
    return changes;
  },

  watch(tell) {
    listen("updateActor", (actor: Actor, changes: object, options: object, userId: string) => {
      if (isOurs(options)) return;
      for (const status of claimed(actor)) {
        const switchedOff = read(changes, `${CONDITIONS}.${status}`) === false;
        if (switchedOff) tell(removalOf(actor, status, options, userId));
      }
    });
    listen("preCreateActiveEffect", (icon: ActiveEffect) => {
      if (oursShownBy(icon).length > 0) icon.updateSource(alwaysShown());
    });
    // The system then switches the condition off, in an update that inherits these options.
    listen("preDeleteActiveEffect", (icon: ActiveEffect, options: object) => {
      if (oursShownBy(icon).length > 0) judge(options);
    });
    // The table repaints as the icon goes, so automation's work must be known by then.
    listen("deleteActiveEffect", (icon: ActiveEffect, options: object) => {
      if (!isAutomatic(options) || read(options, "stopUpdates")) return;
      for (const condition of oursShownBy(icon)) tell({ actor: icon.parent as Actor, condition });
    });
  },
};
