/** Rest Recovery 5.2.4. It stops dnd5e's rest at the last moment, and finishes it in its own way. */
import { Hooks } from "../client/common/hooks.js";
import { HP, settingsOf } from "./common.js";

const FRACTIONS = { none: 0, quarter: 0.25, half: 0.5, full: 1 };

export function restRecovery() {
  const defaults = { "recovery-hitpoints": "full", "short-recovery-hitpoints": "none" };
  const setting = settingsOf("rest-recovery", defaults);

  async function finish(actor, result, config) {
    const key = result.type === "long" ? "recovery-hitpoints" : "short-recovery-hitpoints";
    const { value, max } = actor.system.attributes.hp;
    const regained = await Math.floor(max * FRACTIONS[setting(key)]);
    result.updateData[`${HP}.value`] = Math.min(max, value + regained);
    await actor.update(result.updateData, { isRest: true });
    Hooks.callAll("dnd5e.restCompleted", actor, result, config);
  }

  Hooks.once("ready", () => {
    Hooks.on("dnd5e.preRestCompleted", (...rest) => {
      finish(...rest);
      return false;
    });
  });
}
