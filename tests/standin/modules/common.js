import { Hooks } from "../client/common/hooks.js";
import { getProperty } from "../client/common/objects.js";

export const HP = "system.attributes.hp";

/** Registers world settings with these defaults, and returns a function that reads one. */
export function settingsOf(id, defaults) {
  Hooks.once("init", () => {
    for (const [key, value] of Object.entries(defaults))
      game.settings.register(id, key, { scope: "world", type: value.constructor, default: value });
  });
  return (key) => game.settings.get(id, key);
}

/** On a GM's client, after each update that sets hit points. */
export function onHitPoints(listener) {
  Hooks.on("updateActor", (actor, changes) => {
    const isSet = ["value", "offset"].some((key) => getProperty(changes, `${HP}.${key}`) != null);
    if (isSet && game.user.isGM) listener(actor, actor.system.attributes.hp.value);
  });
}

export function combatantOf(actor) {
  return game.combat?.combatants.find((combatant) => combatant.actor === actor);
}
