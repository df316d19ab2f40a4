import { Hooks } from "../../client/common/hooks.js";
import { ActiveEffect } from "../../client/documents/active-effect.js";
import { status } from "../../client/game/config.js";

/** Each id, its name and its icon. */
export const CONDITIONS = [
  ["dead", "Dead", "skull"],
  ["bleed", "Bleed", "blood"],
  ["deaf", "Deaf", "deaf"],
  ["disabled", "Disabled", "downgrade"],
  ["dying", "Dying", "degen"],
  ["fatigued", "Fatigued", "down"],
  ["helpless", "Helpless", "net"],
  ["incorporeal", "Incorporeal", "invisible"],
  ["paralyzed", "Paralyzed", "paralysis"],
  ["petrified", "Petrified", "stoned"],
  ["prone", "Prone", "falling"],
  ["sickened", "Sickened", "poison"],
  ["sleep", "Asleep", "sleep"],
  ["stable", "Stable", "heal"],
  ["staggered", "Staggered", "hazard"],
  ["stunned", "Stunned", "daze"],
  ["unconscious", "Unconscious", "unconscious"],
].map(status);

const lowering = (...targets) => targets.map((target) => ({ formula: "-2", target }));
export const CONDITION_CHANGES = {
  fatigued: lowering("str", "dex"),
  sickened: lowering("allSavingThrows", "skills"),
};

export const ZERO_SCORE = {
  str: ["paralyzed"],
  dex: ["dying", "helpless", "paralyzed", "petrified", "sleep", "stable", "unconscious"],
};

const DYING_TRACK = ["dead", "disabled", "dying", "stable"];

/** The rest of the dying track, which any one of its conditions switches off. */
export function rivalsOf(ids) {
  const chosen = DYING_TRACK.find((id) => ids.includes(id));
  const rivals = chosen ? DYING_TRACK.filter((id) => id !== chosen) : [];
  return Object.fromEntries(rivals.map((id) => [id, false]));
}

/** Unknown ids and immunities are skipped in silence. Switching off takes anyone's effect. */
export async function setConditions(actor, given, context) {
  const wanted = { ...given, ...rivalsOf(Object.keys(given).filter((id) => given[id] === true)) };
  const immunities = actor.getConditionImmunities();
  const [changed, additions, removals] = [{}, [], []];
  for (const [id, state] of Object.entries(wanted)) {
    const condition = CONDITIONS.find((each) => each.id === id);
    const existing = actor.effects.find((effect) => effect.statuses.has(id));
    if (!condition || (state === true && immunities.has(id)) || !state === !existing) continue;
    changed[id] = state;
    const data = { name: condition.name, img: condition.img, statuses: [id] };
    const extra = state === true ? {} : state;
    if (state)
      additions.push(
        foundry.utils.mergeObject({ ...data, flags: { pf1: { autoDelete: true } } }, extra),
      );
    else removals.push(existing.id);
  }
  const options = { ...context, pf1: { updateConditionTracks: false } };
  await actor.deleteEmbeddedDocuments("ActiveEffect", removals, options);
  await actor.createEmbeddedDocuments("ActiveEffect", additions, options);
  for (const [id, state] of Object.entries(changed))
    Hooks.callAll("pf1ToggleActorCondition", actor, id, state);
  return changed;
}

export class ActiveEffectPF extends ActiveEffect {
  get isTemporary() {
    if (!this.flags.pf1?.tracker) return super.isTemporary;
    return !this.parent.system.hideFromToken;
  }
}
