/** Exhaustion is stored twice. The effect's level counts, and follows a change of the actor's. */
import { isV6 } from "./data.js";
import { staticId } from "./effects.js";

const ID = staticId("exhaustion");
export const EXHAUSTION = "system.attributes.exhaustion";

const levelPath = () => (isV6() ? "system.level" : "flags.dnd5e.exhaustionLevel");

export function prepareExhaustion(actor) {
  const effect = actor.effects.get(ID);
  const level = effect ? foundry.utils.getProperty(effect, levelPath()) : 0;
  actor.system.attributes.exhaustion = level ?? Number(isV6());
  if (level < 6 || !effect) return;
  effect.statuses.add("dead");
  actor.statuses.add("dead");
}

async function setLevel(actor, level) {
  const effect = actor.effects.get(ID);
  if (level < 1) return effect?.delete();
  if (effect) return effect.update({ [levelPath()]: level });
  const Effect = CONFIG.ActiveEffect.documentClass;
  const created = await Effect.fromStatusEffect("exhaustion");
  created.updateSource({ [levelPath()]: level });
  return Effect.create(created, { parent: actor, keepId: true });
}

/** Version 6's token HUD does this, and leaves the actor's stored level as it is. */
export function changeLevel(actor, levels) {
  return setLevel(actor, actor.system.attributes.exhaustion + levels);
}

export function followActor(actor, changed, options) {
  const level = changed.system?.attributes?.exhaustion;
  if (level === undefined) return;
  if (!isV6()) return setLevel(actor, level);
  const levels = level - options.dnd5e.originalExhaustion;
  if (levels) return changeLevel(actor, levels);
}

/** The effect's coming or going is written back to the actor. */
export function followEffect(actor, action, effects) {
  if (!effects.some(({ id }) => id === ID)) return;
  if (action === "delete") return actor.update({ [EXHAUSTION]: 0 });
  if (action === "create" && !actor._source.system.attributes.exhaustion)
    return actor.update({ [EXHAUSTION]: 1 });
}
