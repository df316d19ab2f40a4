/** Sees our conditions go off or come on, and tells a user's click from automation. */
import { stampOf } from "../actors/flags";
import { isOurs, listen, read } from "../foundry/api";
import { clickerOf, markIfClicked, wasClicked, watchClicks } from "../foundry/clicks";
import { shownBy } from "../sheets/effects";
import { conditionsFrom, injuriesOn } from "../sheets/injuries";
import { conditionOf, LEVEL_ID, statusOf } from "../sheets/statuses";
import { gameSystem } from "../systems";
import type { Capture, Toggle } from "../systems/game-system";

type Tell = (toggle: Toggle) => void;

export function watchToggles(capture: Capture, listener: Tell): void {
  const tell = (toggle: Toggle) => listener({ ...toggle, fromInjury: isFromInjury(toggle) });
  watchClicks();
  watchRemovals(tell);
  watchRulings(capture, tell);
  gameSystem().switches?.watch(tell);
}

function isFromInjury({ actor, condition, on }: Toggle): boolean {
  const isListed = conditionsFrom(injuriesOn(actor)).includes(condition);
  return !on && isListed && !stampOf(actor)?.conditions.includes(condition);
}

function actorOf({ parent }: ActiveEffect): Actor | null {
  return parent instanceof Actor ? parent : null;
}

function watchRemovals(tell: Tell): void {
  const willGo = (effect: ActiveEffect, options: object): void => {
    const [actor, condition] = [actorOf(effect), shownBy(effect)];
    if (!actor || !condition || condition === LEVEL_ID || isOurs(options)) return;
    markIfClicked(options, actor, { status: statusOf(condition), on: false, effectId: effect.id });
  };
  const wentOff = (effect: ActiveEffect, options: object, userId: string): void => {
    const [actor, condition] = [actorOf(effect), shownBy(effect)];
    if (!actor || !condition || isOurs(options)) return;
    tell({ actor, condition, on: false, userId: clickerOf(statusOf(condition), options, userId) });
  };
  listen("preDeleteActiveEffect", willGo);
  listen("deleteActiveEffect", wentOff);
  listen("preUpdateActiveEffect", (effect: ActiveEffect, changes: object, options: object) => {
    if (read(changes, "disabled") === true) willGo(effect, options);
  });
  listen(
    "updateActiveEffect",
    (effect: ActiveEffect, changes: object, options: object, userId: string) => {
      if (read(changes, "disabled") === true) wentOff(effect, options, userId);
    },
  );
}

/** The marks that the GM's click sets become ours, so that an undo takes them off again. */
function watchRulings(capture: Capture, tell: Tell): void {
  const death = { status: statusOf("dead"), on: true };
  listen("preUpdateCombatant", ({ actor }: Combatant, changes: object, options: object) => {
    if (read(changes, "defeated") !== true || isOurs(options)) return;
    if (actor && capture.mayRule(actor, death.status) && wasClicked(actor, death)) {
      foundry.utils.setProperty(changes, "flags.bleedout.defeated", true);
    }
  });
  listen("preCreateActiveEffect", (effect: ActiveEffect, _data: object, options: object) => {
    const actor = actorOf(effect);
    if (!actor || isOurs(options)) return;
    for (const status of effect.statuses) {
      if (gameSystem().switches?.holds(status) || !capture.mayRule(actor, status)) continue;
      if (!markIfClicked(options, actor, { status, on: true })) continue;
      effect.updateSource({ "flags.bleedout.shows": conditionOf(status) } as object);
    }
  });
  listen("createActiveEffect", (effect: ActiveEffect, options: object, userId: string) => {
    const [actor, condition] = [actorOf(effect), shownBy(effect)];
    if (actor && condition && clickerOf(statusOf(condition), options, userId)) {
      tell({ actor, condition, on: true, userId });
    }
  });
}
