import { Hooks } from "../../client/common/hooks.js";
import { confirmed, sum } from "../common.js";

const ARMOUR_CLASS = 10;
export const SPELL_AUTO_HIT = -1337;

/** The damage is worked out, and its hook fires, even when the attack misses. */
async function resolveAttack(actor, args) {
  const { 1: roll, 2: critroll, 7: damage, 8: normalDamage, 12: nonLethal } = args;
  if (roll !== SPELL_AUTO_HIT && !(await confirmed("Defense"))) return null;
  const hit = roll === SPELL_AUTO_HIT || roll >= ARMOUR_CLASS;
  const values = { hit, crit: critroll >= ARMOUR_CLASS, roll };
  Hooks.call("D35E.DamageRoll.hit", actor, values, game.userId);
  const parts = !values.crit && critroll && values.hit ? normalDamage : damage;
  const finalDamage = ActorDamageHelper.calculateDamageToActor(actor, parts, {}, {}, 0, nonLethal);
  const total = finalDamage.damage + finalDamage.nonLethalDamage;
  const content = values.hit ? `Hit for ${total}` : "Miss";
  await ChatMessage.create({ content, whisper: ChatMessage.getWhisperRecipients("GM") });
  return values.hit ? finalDamage : null;
}

export const ActorDamageHelper = {
  /** Energy is resisted type by type. All other damage is pooled, and meets damage reduction. */
  calculateDamageToActor(actor, parts, _material, _alignment, _enh, nonLethal) {
    const { combinedDR, combinedResistances = [] } = actor.system;
    const isEnergy = ({ damageTypeUid }) => damageTypeUid?.startsWith("energy-");
    const pooled = sum(parts.filter((part) => !isEnergy(part)).map(({ roll }) => roll.total));
    const reduced = pooled > 0 ? Math.max(pooled - (combinedDR?.any ?? 0), 0) : pooled;
    const energyDamage = parts.filter(isEnergy).map(({ damageTypeUid: uid, roll }) => {
      const resisted = combinedResistances.find((each) => each.uid === uid)?.value ?? 0;
      const sign = uid === "energy-positive" ? -1 : 1;
      return { uid, before: roll.total, after: sign * Math.max(roll.total - resisted, 0) };
    });
    const baseAfterDR = nonLethal ? 0 : reduced;
    const finalDamage = {
      damage: baseAfterDR + sum(energyDamage.map(({ after }) => after)),
      nonLethalDamage: nonLethal ? reduced : 0,
      baseAfterDR,
      energyDamage,
    };
    const values = { finalDamage };
    Hooks.call("D35E.DamageRoll.calculateDamage", actor, values, game.userId);
    return values.finalDamage;
  },

  /** Of the system's twenty positional arguments, these are the ones that matter here. */
  async applyDamage(...args) {
    const { 7: damage, 13: simple, 14: only } = args;
    const tokens = game.user.targets.size ? [...game.user.targets] : canvas.tokens.controlled;
    const updates = [];
    for (const actor of only ? [only] : tokens.map((token) => token.actor)) {
      if (!actor.isOwner) continue;
      const { hp } = actor.system.attributes;
      const dealt = simple ? { damage, nonLethalDamage: 0 } : await resolveAttack(actor, args);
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
