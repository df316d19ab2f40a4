/** Death saves, and version 6's automatic Unconscious and Dead. */
import { Hooks } from "../../client/common/hooks.js";
import { confirmed } from "../common.js";
import { globalSaveBonus, isV6 } from "./data.js";

const DEATH = "system.attributes.death";
export const EMPTY_BOXES = { [`${DEATH}.success`]: 0, [`${DEATH}.failure`]: 0 };

function formulaFor({ system, flags }) {
  const { death, exhaustion, prof } = system.attributes;
  const own = isV6() ? death.roll.bonus : death.bonuses.save;
  const parts = [flags.dnd5e?.diamondSoul && prof, own, globalSaveBonus(system), -2 * exhaustion];
  return ["1d20", ...parts.filter(Boolean)].join(" + ");
}

function resultOf({ total, dice, options }, { success, failure }) {
  const face = dice[0].total;
  if (total < options.target) {
    const failures = Math.min(3, failure + (face === 1 ? 2 : 1));
    return [{ [`${DEATH}.failure`]: failures }, failures === 3 ? "death" : null];
  }
  if (face === 20) return [{ ...EMPTY_BOXES, "system.attributes.hp.value": 1 }, "revive"];
  return success === 2
    ? [{ ...EMPTY_BOXES }, "stable"]
    : [{ [`${DEATH}.success`]: success + 1 }, null];
}

/** Version 5 tells the outcome in a message of its own, and version 6 on the roll's. */
export async function rollDeathSave(actor, given = {}, { configure = true } = {}) {
  const { hp, death } = actor.system.attributes;
  if (hp.value > 0 || death.failure >= 3 || death.success >= 3) return null;
  const config = { target: 10, ...given, subject: actor };
  if (!Hooks.call("dnd5e.preRollDeathSave", config, { configure }, {})) return null;
  if (configure && !(await confirmed("Roll"))) return null;
  const roll = await new Roll(formulaFor(actor), actor.getRollData(), {
    target: config.target,
  }).evaluate();
  const speaker = ChatMessage.getSpeaker({ actor });
  const card = await roll.toMessage({ speaker });

  const [updates, outcome] = resultOf(roll, death);
  const details = { subject: actor, updates, [isV6() ? "outcome" : "chatString"]: outcome };
  const hooks = ["dnd5e.rollDeathSave", "dnd5e.rollDeathSaveV2"];
  if (!hooks.every((hook) => Hooks.call(hook, [roll], details))) return [roll];
  await actor.update(details.updates);
  if (details.outcome) await card.update({ content: `Outcome: ${details.outcome}` });
  if (details.chatString)
    await ChatMessage.create({ speaker, content: `Outcome: ${details.chatString}` });
  return [roll];
}

export async function updateDowned(actor) {
  const mode = game.settings.get("dnd5e", "autoApplyDowned");
  if (mode === "none") return;
  const { attributes, traits } = actor.system;
  if (attributes.hp.value) {
    const ids = actor.effects.filter(({ flags }) => flags.dnd5e?.autoDowned).map(({ id }) => id);
    return actor.deleteEmbeddedDocuments("ActiveEffect", ids);
  }
  const isMinion = actor.type === "npc" && !traits.important;
  const applies = isMinion || mode === "all" || (mode === "npcs" && actor.type === "npc");
  const status = isMinion || attributes.death.failure >= 3 ? "dead" : "unconscious";
  if (!applies || !actor.inCombat || actor.statuses.has("dead") || actor.statuses.has(status))
    return;
  const Effect = CONFIG.ActiveEffect.documentClass;
  const effect = await Effect.fromStatusEffect(status);
  effect.updateSource({ "flags.dnd5e.autoDowned": true });
  return Effect.create(effect, { parent: actor, keepId: true });
}
