/** Sees our conditions go off, or Dead come on, and tells a user's click from automation. */

import { isOurs, listen, read } from "../foundry/api";
import { type ConditionChange, wasClicked } from "../foundry/clicks";
import { shownBy } from "../sheets/effects";
import type { Toggle } from "../systems/adapter";
import type { Switches } from "../systems/game-system";
import type { Capture } from "./capture";

/** The option that names the condition which a user clicked. It reaches every client. */
const CLICKED = "bleedoutClicked";

/** Call before a write is sent. Returns whether a click asked for this change. */
export function markIfClicked(
  options: object,
  actor: Actor,
  condition: string,
  change: ConditionChange,
): boolean {
  const clicked = wasClicked(actor, change);
  if (clicked) Reflect.set(options, CLICKED, condition);
  return clicked;
}

/** The user whose click made a write change this condition. Undefined for automation. */
export function clickerOf(condition: string, options: object, userId: string): string | undefined {
  return read(options, CLICKED) === condition ? userId : undefined;
}

/** Whether putting Dead on this actor here would be a ruling. */
export function mayRuleDead(actor: Actor | null, capture: Capture): actor is Actor {
  return game.user.isGM && capture.minds(actor) && capture.pools(actor) !== null;
}

function actorOf({ parent }: ActiveEffect): Actor | null {
  return parent instanceof Actor ? parent : null;
}

export function watchRemovals(statuses: Map<string, string>, tell: (toggle: Toggle) => void): void {
  const willGo = (effect: ActiveEffect, options: object): void => {
    const [actor, condition = ""] = [actorOf(effect), shownBy(effect)];
    const status = statuses.get(condition);
    if (!actor || !status || isOurs(options)) return;
    markIfClicked(options, actor, condition, { status, on: false, effectId: effect.id });
  };
  const wentOff = (effect: ActiveEffect, options: object, userId: string): void => {
    const [actor, condition] = [actorOf(effect), shownBy(effect)];
    if (!actor || !condition || isOurs(options)) return;
    tell({ actor, condition, on: false, userId: clickerOf(condition, options, userId) });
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
export function watchDeaths(
  capture: Capture,
  switches: Switches | undefined,
  tell: (toggle: Toggle) => void,
): void {
  const death = { status: CONFIG.specialStatusEffects.DEFEATED, on: true };
  listen("preUpdateCombatant", ({ actor }: Combatant, changes: object, options: object) => {
    if (read(changes, "defeated") !== true || isOurs(options)) return;
    if (mayRuleDead(actor, capture) && wasClicked(actor, death)) {
      foundry.utils.setProperty(changes, "flags.bleedout.defeated", true);
    }
  });
  if (switches?.holds(death.status)) return;

  listen("preCreateActiveEffect", (effect: ActiveEffect, _data: object, options: object) => {
    const actor = actorOf(effect);
    if (!effect.statuses.has(death.status) || isOurs(options)) return;
    if (mayRuleDead(actor, capture) && markIfClicked(options, actor, "dead", death)) {
      effect.updateSource({ "flags.bleedout.shows": "dead" } as object);
    }
  });
  listen("createActiveEffect", (effect: ActiveEffect, options: object, userId: string) => {
    const actor = actorOf(effect);
    if (actor && shownBy(effect) === "dead" && clickerOf("dead", options, userId)) {
      tell({ actor, condition: "dead", on: true, userId });
    }
  });
}
