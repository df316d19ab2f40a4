/** Tells a user who takes one of our conditions off from a system that does. */
import { shownBy } from "./effects";
import { isOurs, listen, read } from "./foundry";

const AUTOMATIC = "bleedoutAutomatic";
const STIMULI = [
  "createActiveEffect",
  "createItem",
  "updateActor",
  "updateCombat",
  "updateItem",
  "updateWorldTime",
];

export interface Removal {
  actor: Actor;
  condition: string;
  /** Absent when automation did it. */
  userId?: string;
}

let reacting = false;

/** Whether this client is still in the task that told it of a change, where automation runs. */
export function isReacting(): boolean {
  return reacting;
}

/** Call before a write is sent. Every client then learns from its options who was behind it. */
export function judge(options: object, automatic = false): void {
  const byHand = navigator.userActivation.isActive && !reacting;
  if (automatic || !byHand) Reflect.set(options, AUTOMATIC, true);
}

export function isAutomatic(options: object): boolean {
  return read(options, AUTOMATIC) === true;
}

export function removalOf(
  actor: Actor,
  condition: string,
  options: object,
  userId: string,
): Removal {
  return isAutomatic(options) ? { actor, condition } : { actor, condition, userId };
}

export function watchRemovals(tell: (removal: Removal) => void): void {
  // A message, unlike a timer, is not held back in a hidden tab.
  const nextTask = new MessageChannel();
  const stopReacting = () => {
    reacting = false;
  };
  nextTask.port1.onmessage = stopReacting;
  // Browsers let a click go ahead of a message that is already waiting.
  window.addEventListener("click", stopReacting, { capture: true });
  for (const hook of STIMULI) {
    listen(hook, () => {
      if (!reacting) nextTask.port2.postMessage(null);
      reacting = true;
    });
  }

  const removed = (effect: ActiveEffect, options: object, userId: string): void => {
    const condition = shownBy(effect);
    if (!condition || condition === "wound" || isOurs(options)) return;
    if (effect.parent instanceof Actor) tell(removalOf(effect.parent, condition, options, userId));
  };
  listen("preDeleteActiveEffect", (effect: ActiveEffect, options: object) => {
    if (shownBy(effect)) judge(options);
  });
  listen("preUpdateActiveEffect", (effect: ActiveEffect, _changes: object, options: object) => {
    if (shownBy(effect)) judge(options);
  });
  listen("deleteActiveEffect", removed);
  listen(
    "updateActiveEffect",
    (effect: ActiveEffect, changes: object, options: object, userId: string) => {
      if (read(changes, "disabled") === true) removed(effect, options, userId);
    },
  );
}
