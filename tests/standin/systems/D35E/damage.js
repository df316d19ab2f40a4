import { Hooks } from "../../client/common/hooks.js";
import { confirmed, sum } from "../common.js";

const ARMOUR_CLASS = 10;
export const SPELL_AUTO_HIT = -1337;

/** The damage is worked out, and its hook fires, even when the attack misses. */
async function resolveAttack(actor, roll, parts, nonLethal) {
  if (roll !== SPELL_AUTO_HIT && !(await confirmed("Defense"))) return null;
  const values = { hit: roll === SPELL_AUTO_HIT || roll >= ARMOUR_CLASS, crit: false, roll };
  Hooks.call("D35E.DamageRoll.hit", actor, values, game.userId);
  const total = sum(parts.map((part) => part.roll.total));
  const finalDamage = { damage: nonLethal ? 0 : total, nonLethalDamage: nonLethal ? total : 0 };
  Hooks.call("D35E.DamageRoll.calculateDamage", actor, { finalDamage }, game.userId);
  const content = values.hit ? `Hit for ${total}` : "Miss";
  await ChatMessage.create({ content, whisper: ChatMessage.getWhisperRecipients("GM") });
  return values.hit ? finalDamage : null;
}

export const ActorDamageHelper = {
  /** Of the system's twenty positional arguments, these are the ones that matter here. */
  async applyDamage(...args) {
    const { 1: roll, 7: damage, 12: nonLethal, 13: simple, 14: only } = args;
    const tokens = game.user.targets.size ? [...game.user.targets] : canvas.tokens.controlled;
    const updates = [];
    for (const actor of only ? [only] : tokens.map((token) => token.actor)) {
      if (!actor.isOwner) continue;
      const { hp } = actor.system.attributes;
      const dealt = simple
        ? { damage, nonLethalDamage: 0 }
        : await resolveAttack(actor, roll, damage, nonLethal);
      if (!dealt) continue;
      const absorbed = Math.clamp(dealt.damage, 0, hp.temp ?? 0);
      const changes = {
        nonlethal: Math.max(hp.nonlethal + dealt.nonLethalDamage + Math.min(dealt.damage, 0), 0),
        temp: hp.temp - absorbed,
        value: Math.clamp(hp.value - (dealt.damage - absorbed), -100, hp.max),
      };
      updates.push(actor.update({ "system.attributes.hp": changes }));
    }
    return Promise.all(updates);
  },
};
