/** Modules with rules of their own for a creature that runs out of hit points. */
import { Hooks } from "../client/common/hooks.js";
import { combatantOf, onHitPoints, settingsOf } from "./common.js";

/** Monk's Combat Details 14.02. It also takes the mark off anyone whose hit points do not earn it. */
export function combatDetails() {
  const initial = ["pf1", "D35E"].includes(game.system.id) ? "npc-negative" : "npc-zero";
  const setting = settingsOf("monks-combat-details", { "auto-defeated": initial });
  onHitPoints((actor, hp) => {
    const [whom, when] = setting("auto-defeated").split("-");
    const combatant = combatantOf(actor);
    if (!combatant || whom === "none" || (whom === "npc" && combatant.token.disposition === 1))
      return;
    const defeated = when === "zero" ? hp === 0 : hp < 0;
    if (defeated !== combatant.defeated) combatant.update({ defeated });
  });
}

/** Combat Booster 5.0.0. */
export function combatBooster() {
  const setting = settingsOf("combatbooster", { markDefeated: false, moveToPile: false });
  onHitPoints((actor, hp) => {
    const combatant = game.combat?.started && !actor.hasPlayerOwner && actor.token?.combatant;
    if (!combatant) return;
    if (setting("markDefeated") && combatant.defeated !== (hp === 0))
      combatant.update({ defeated: hp === 0 });
    if (setting("moveToPile") && hp === 0) actor.token.update({ x: 0, y: 0 });
  });
}

/** Health Estimate 35.1.0. */
export function healthEstimate() {
  const setting = settingsOf("healthEstimate", { "core.NPCsJustDie": true });
  game.healthEstimate = {
    isDead: ({ actor }, stage) =>
      setting("core.NPCsJustDie") && !actor.hasPlayerOwner && stage === 0,
  };
}

/** Maxwell's Manual of Malicious Maladies 5.0.1. Its request for a roll is a line of chat here. */
export function maladies() {
  const triggers = ["applyOnDown", "applyOnDamage", "applyOnCrit", "applyOnCritSave"];
  const setting = settingsOf("mmm", Object.fromEntries(triggers.map((key) => [key, true])));
  Hooks.on("dnd5e.applyDamage", (actor, amount, { midi }) => {
    const { value, effectiveMax } = actor.system.attributes.hp;
    const met = [value === 0, amount >= effectiveMax / 2, midi?.isCritical, midi?.fumbleSave];
    const trigger = triggers.find((key, place) => met[place] && setting(key));
    if (trigger && amount > 0 && actor.hasPlayerOwner)
      ChatMessage.create({ content: `Roll for a malady: ${trigger}` });
  });
}

/** Nevela's Automation Suite 2.2.9, in what it does with its settings off. */
export function automationSuite() {
  onHitPoints(async (actor, hp) => {
    for (const status of hp >= 0 ? ["dying", "staggered", "unconscious"] : [])
      if (actor.statuses.has(status)) await actor.setCondition(status, false);
  });
}
