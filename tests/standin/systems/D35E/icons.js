/** Conditions are booleans on the actor. These keep the token's effects in step, both ways. */
import { ActiveEffect } from "../../client/documents/active-effect.js";
import { CONDITIONS } from "./data.js";

const syncing = new WeakSet();

function missingAndStale(actor) {
  const [missing, stale] = [[], []];
  const flags = { D35E: { show: true } };
  const buffs = actor.itemTypes.buff.filter(({ system }) => system.active && !system.hideFromToken);
  for (const { name, img, uuid } of buffs) {
    if (!actor.effects.some(({ origin }) => origin === uuid))
      missing.push({ name, img, origin: uuid, flags });
  }
  const isBuffIcon = (effect) => effect.origin && effect.flags.D35E?.show !== undefined;
  stale.push(
    ...actor.effects.filter(
      (effect) => isBuffIcon(effect) && !buffs.some(({ uuid }) => uuid === effect.origin),
    ),
  );

  for (const { id, name, img } of CONDITIONS) {
    const shown = actor.effects.filter((effect) => effect.statuses.has(id));
    const wanted = actor.system.attributes.conditions[id] === true;
    if (wanted && !shown.length) missing.push({ name, img, statuses: [id], flags });
    stale.push(...shown.slice(wanted ? 1 : 0));
  }
  return [missing, [...new Set(stale.map((effect) => effect.id))]];
}

/** Nothing happens with no token in view, or while an earlier call is still running. */
export async function syncIcons(actor) {
  if (syncing.has(actor) || !(actor.token ?? actor.getActiveTokens()[0])) return;
  syncing.add(actor);
  try {
    const holders = actor.token ? [actor] : actor.getActiveTokens().map((token) => token.actor);
    for (const holder of holders.filter((each) => each.isOwner)) {
      const [missing, stale] = missingAndStale(holder);
      await holder.deleteEmbeddedDocuments("ActiveEffect", stale, { stopUpdates: true });
      await holder.createEmbeddedDocuments("ActiveEffect", missing, { stopUpdates: true });
    }
  } finally {
    syncing.delete(actor);
  }
}

export class ActiveEffectD35E extends ActiveEffect {
  _onCreate(_data, options, userId) {
    this._setBoolean(true, options, userId);
  }

  _onDelete(options, userId) {
    this._setBoolean(false, options, userId);
  }

  _setBoolean(state, options, userId) {
    if (userId !== game.userId || options.stopUpdates || options.D35E?.skipActiveEffectSync) return;
    const [id] = this.statuses;
    const { parent: actor } = this;
    if (actor.system.attributes?.conditions[id] !== !state) return;
    if (!state && actor.effects.some((effect) => effect.statuses.has(id))) return;
    const passedOn = { ...options, D35E: { skipActiveEffectSync: true } };
    actor.update({ [`system.attributes.conditions.${id}`]: state }, passedOn);
  }
}
