/** Wild Shape and Polymorph: the writes of `transformInto` and `revertOriginalForm`, in their order. */
import { Hooks } from "../../client/common/hooks.js";
import { deepClone, isEmpty, mergeObject, setProperty } from "../../client/common/objects.js";

const HP = "system.attributes.hp";

/** The system works `temp` out from a formula. `own-pool` is what a GM ticks for the 2014 rules. */
export const PRESETS = {
  wildshape: (host) => ({
    keep: ["class", "hp", "tempHP"],
    effects: ["origin"],
    temp: host.system.details.level,
  }),
  polymorph: (_host, source) => ({
    keep: ["hp"],
    effects: ["origin"],
    temp: source.system.attributes.hp.max,
  }),
  "own-pool": () => ({ keep: [], effects: [], temp: 0 }),
};

function shapeData(host, source, { keep, effects, temp }) {
  const [own, other] = [host.toObject(), source.toObject()];
  const keepsClass = keep.includes("class") || keep.includes("hp");
  const shape = {
    type: own.type,
    name: `${own.name} (${other.name})`,
    img: other.img,
    system: other.system,
    items: [...other.items, ...own.items.filter(({ type }) => keepsClass && type === "class")],
    effects: effects.includes("origin") ? [...own.effects, ...other.effects] : [],
    ownership: own.ownership,
    flags: own.flags,
    prototypeToken: own.prototypeToken,
  };
  shape.system.attributes.exhaustion = own.system.attributes.exhaustion;
  const { max } = host.system.attributes.hp;
  if (keep.includes("hp")) setProperty(shape, HP, { ...own.system.attributes.hp, max });
  if (temp) setProperty(shape, `${HP}.temp`, temp);
  const before = own.flags.dnd5e ?? {};
  shape.flags.dnd5e = {
    ...before,
    transformOptions: { keep, effects },
    originalActor: (host.isPolymorphed && before.originalActor) || host.id,
    isPolymorphed: true,
    previousActorIds: [...(before.previousActorIds ?? []), host.id],
  };
  return shape;
}

/** No hook of the system's fires for an unlinked token. */
async function transformToken(host, source, { prototypeToken: _token, ...shape }) {
  const { token } = host;
  const dropped = (name) =>
    [...host[name].keys()].filter((id) => !shape[name].some(({ _id }) => _id === id));
  const [items, effects] = [dropped("items"), dropped("effects")];
  const previous = {
    previousActorData: token.toObject().delta,
    previousTokenData: { name: token.name },
  };
  const flags = token.flags.dnd5e?.previousActorData ? {} : { dnd5e: previous };
  await token.update({ name: `${token.name} (${source.name})`, flags });
  await token.actor.deleteEmbeddedDocuments("Item", items);
  await token.actor.deleteEmbeddedDocuments("ActiveEffect", effects);
  await token.actor.update(shape);
  return token;
}

export async function transformInto(host, source, settings, options = {}) {
  const data = shapeData(host, source, settings);
  if (host.isToken) return transformToken(host, source, data);
  Hooks.callAll("dnd5e.transformActor", host, source, data, settings, options);
  Hooks.callAll("dnd5e.transformActorV2", host, source, data, settings, options);
  const shape = await host.constructor.create(data, options);
  return pointTokens(host, shape);
}

/** Only the tokens on the scene in view change. */
function pointTokens(from, { id, name }) {
  const updates = from.getActiveTokens(true).map((token) => ({ _id: token.id, actorId: id, name }));
  return canvas.scene.updateEmbeddedDocuments("Token", updates);
}

/** The token is replaced by a new one, made from the delta that it had before its first shape. */
async function revertToken({ token }, kept) {
  const data = token.toObject();
  const { previousActorData, previousTokenData, ...others } = data.flags.dnd5e;
  Object.assign(data, previousTokenData, {
    delta: mergeObject(deepClone(previousActorData), kept),
  });
  data.flags.dnd5e = others;
  const successor = await token.constructor.create(data, { parent: token.parent });
  await token.delete({ replacements: { [token.id]: successor.uuid } });
  return successor;
}

/** A player cannot delete an actor, so their shapes stay in the sidebar. */
function dismissShapes(Actor, ids) {
  if (game.user.isGM) return Actor.deleteDocuments(ids);
  const unset = (key) => (game.release.generation >= 14 ? [key, _del] : [`-=${key}`, null]);
  const dnd5e = Object.fromEntries(["isPolymorphed", "previousActorIds"].map(unset));
  return Actor.updateDocuments(ids.map((_id) => ({ _id, flags: { dnd5e } })));
}

export async function revertOriginalForm(shape, options = {}) {
  if (!shape.isPolymorphed) return undefined;
  Hooks.callAll("dnd5e.revertOriginalForm", shape, options);
  const { transformOptions, previousActorIds, originalActor } = shape.flags.dnd5e;
  const { value, temp } = shape.system.attributes.hp;
  const kept = {};
  if (transformOptions.keep.includes("hp")) setProperty(kept, `${HP}.value`, value);
  if (transformOptions.keep.includes("tempHP")) setProperty(kept, `${HP}.temp`, temp);
  if (shape.isToken) return revertToken(shape, kept);

  const original = game.actors.get(originalActor);
  await pointTokens(shape, original);
  const earlier = previousActorIds.filter((id) => id !== original.id && game.actors.has(id));
  await dismissShapes(shape.constructor, [...earlier, shape.id]);
  if (!isEmpty(kept)) await original.update(kept, { dnd5e: { concentrationCheck: false } });
  return original;
}
