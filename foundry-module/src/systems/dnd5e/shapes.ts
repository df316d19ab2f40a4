/**
 * Wild Shape and Polymorph. The system makes a new sidebar actor for a linked actor's shape, and
 * deletes it on return. It rewrites an unlinked token in place, and on return replaces the token.
 */

import {
  actorPrototype,
  callMethod,
  discard,
  isOurs,
  listen,
  numberAt,
  OURS,
  read,
  replacesWhole,
  tokensOf,
  update,
  wrap,
} from "../../foundry/api";
import { D20_POOLS } from "../../sheets/pools";
import type { Capture, OwnPool, Shape } from "../game-system";
import { carryBoxes } from "./death-saves";

/** We choose a new shape's id, which nobody can edit later and which a duplicate does not share. */
const SHAPE_ID_PREFIX = "BOShape";
const SHAPE_NAME = "flags.dnd5e.bleedoutShape";
const EARLIER_FORMS = "flags.dnd5e.previousActorIds";
const FIRST_DELTA = "flags.dnd5e.previousActorData";
const NEW_POOL = "bleedoutNewPool";

const earlierForms = (data: object): string[] => [read<string[]>(data, EARLIER_FORMS) ?? []].flat();
const isPolymorphed = (actor: Actor): boolean => read(actor, "flags.dnd5e.isPolymorphed") === true;

function keeps(data: object, part: string): boolean {
  return [read(data, "flags.dnd5e.transformOptions.keep")].flat().includes(part);
}

function sharesPool(data: object): boolean {
  return keeps(data, "hp") || keeps(data, "self");
}

export function shapeOf(actor: Actor): Shape | null {
  if (actor.token) {
    const name = read(actor.token._source.delta, SHAPE_NAME);
    return typeof name === "string" && /^\w{8}$/.test(name) ? { kind: "separate", name } : null;
  }
  if (!actor.id?.startsWith(SHAPE_ID_PREFIX)) return null;
  // A player cannot delete an actor, so the shapes that they have left stay in the sidebar.
  if (!isPolymorphed(actor)) return { kind: "ended" };
  const previous = game.actors.get(earlierForms(actor).findLast((id) => id !== actor.id) ?? "");
  return previous && sharesPool(actor) ? { kind: "shared", previous } : null;
}

export function ownPoolOf(shape: Actor): OwnPool | null {
  if (!isPolymorphed(shape)) return null;
  if (shape.token)
    return shapeOf(shape) && { earlierForms: [], changeBack: () => changeBack(shape) };
  const original = game.actors.get(read(shape, "flags.dnd5e.originalActor") ?? "");
  if (!original || !shape.id?.startsWith(SHAPE_ID_PREFIX) || sharesPoolThroughout(shape))
    return null;
  return {
    earlierForms: [original, ...earlierForms(shape).flatMap((id) => game.actors.get(id) ?? [])],
    async changeBack() {
      await returnUnseenTokens(shape, original);
      await changeBack(shape);
    },
  };
}

function changeBack(shape: Actor): Promise<unknown> {
  return callMethod(shape, "revertOriginalForm", { renderSheet: false });
}

/** The system changes only the tokens on the scene in view, and would leave others with no actor. */
async function returnUnseenTokens(shape: Actor, original: Actor): Promise<void> {
  const { sight, detectionModes } = original.toObject().prototypeToken;
  for (const token of tokensOf(shape).filter(({ parent }) => parent !== canvas?.scene)) {
    const look = read<object>(token, "flags.dnd5e.previousTokenData");
    await update(token, { ...look, sight, detectionModes, actorId: original.id });
  }
}

/** Whether these are the options of the update that gives a token the hit points of its new shape. */
export function startsNewPool(options: object): boolean {
  return read(options, NEW_POOL) === true;
}

/** Call before anything observes updates. */
export function watchShapes(capture: Capture): void {
  listen(
    "dnd5e.transformActor",
    (host: Actor, _source: Actor, data: object, _settings: object, options: object) => {
      Reflect.set(
        data,
        "_id",
        SHAPE_ID_PREFIX + foundry.utils.randomID(16 - SHAPE_ID_PREFIX.length),
      );
      Reflect.set(options, "keepId", true);
      if (!sharesPool(data)) return;
      carryBoxes(host, data);
      capture.observe(host, data);
    },
  );

  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    const transforms = earlierForms(changes).length > earlierForms(actor._source).length;
    if (!actor.isToken || !transforms || replacesWhole(options) || !capture.isTracked(actor))
      return;
    // These are a copy made several writes ago.
    discard(changes, "flags.bleedout");
    if (sharesPool(changes)) return carryBoxes(actor, changes);
    foundry.utils.setProperty(changes, SHAPE_NAME, foundry.utils.randomID(8));
    Reflect.set(options, NEW_POOL, true);
  });

  watchReturns(capture);
}

function watchReturns(capture: Capture): void {
  const returning = new Set<Actor>();
  // The system copies the shape's hit points back, which would look like one blow of all that it lost.
  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    const isTheCopy = !isOurs(options) && read(options, "dnd5e.concentrationCheck") === false;
    if (returning.has(actor) && isTheCopy) discard(changes, D20_POOLS.hp);
  });

  wrap<Actor, unknown[]>(actorPrototype(), "revertOriginalForm", async (shape, revert, ...args) => {
    const { token } = shape;
    const original =
      token?.baseActor ?? game.actors.get(read(shape, "flags.dnd5e.originalActor") ?? "");
    const isFollowed = token ? isPolymorphed(shape) : shape.id?.startsWith(SHAPE_ID_PREFIX);
    if (!original || !shape.isOwner || !capture.isTracked(shape)) return revert(...args);
    // A shape taken while Bleedout was off is a creature of its own, whose hit points are copied back.
    if (!isFollowed) return capture.during([original], { how: "copied" }, () => revert(...args));

    let result: unknown;
    const returnTo = async () => {
      returning.add(original);
      result = await revert(...args).finally(() => returning.delete(original));
      return token ? read<Actor>(result, "actor") : original;
    };
    if (token ? shapeOf(shape) : !sharesPoolThroughout(shape)) {
      await capture.leaveOwnPool(shape, returnTo);
      return result;
    }
    const firstDelta = read<object>(token, FIRST_DELTA);
    const ownTemp = numberAt(firstDelta, D20_POOLS.temp) ?? capture.pools(original)?.temp ?? 0;
    // Recorded even if the shape has none left, since undoing a blow may give them back.
    const shedsTemp = !keeps(shape, "tempHP");
    await handOver(capture, shape, original);
    const returned = await returnTo();
    if (shedsTemp) await capture.record(returned, { kind: "temp", value: ownTemp });
    return result;
  });
}

function sharesPoolThroughout(shape: Actor): boolean {
  const between = earlierForms(shape)
    .slice(1)
    .flatMap((id) => game.actors.get(id) ?? []);
  return [...between, shape].every(sharesPool);
}

/** The shape is about to be deleted, perhaps with hits that the service does not have yet. */
async function handOver(capture: Capture, shape: Actor, original: Actor): Promise<void> {
  if (!shape.token) {
    const hp = { [D20_POOLS.hp]: capture.pools(shape)?.hp };
    const options = { ...OURS, dnd5e: { concentrationCheck: false } };
    await update(original, { ...hp, ...capture.handOver(shape, original) }, options);
    return;
  }
  const changes = capture.handOver(shape, read<object>(shape.token, FIRST_DELTA) ?? {});
  const nested = Object.entries(changes).map(([path, value]) => [`${FIRST_DELTA}.${path}`, value]);
  await update(shape.token, Object.fromEntries(nested), { ...OURS });
}
