/**
 * Which creature an actor is, and which actor a creature has now. No other file maps them.
 *
 * A creature's id is the uuid that its actor first had. It keeps that id when its token moves to
 * another scene, and when it takes a shape that shares its hit points. Two kinds of creature have no
 * uuid of their own, and add to another's: `~name` is an unlinked token's shape with its own hit
 * points, and `+` is a new token at a uuid whose first creature lives on elsewhere.
 */
import { gameSystem } from "../systems";
import type { OwnPool } from "../systems/game-system";

const CREATURE_ID = /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+\+*(~\w+)?$/;

/** The creature of each unlinked token that is not named after it, by the uuid of its actor. */
export const movedTokens = new Map<string, string>();

const lookedUpTokens = new WeakSet<TokenDocument>();
const sidebarShapes = new Set<Actor>();
const firstForms = new WeakMap<Actor, Actor>();
const shapeOf = (actor: Actor) => gameSystem().shapeOf?.(actor);

/** Call once on every client, when the world's actors are there. */
export function followShapes(): void {
  const note = (actor: Actor) => {
    if (!shapeOf(actor)) return;
    sidebarShapes.add(actor);
    firstForms.set(actor, formsOf(actor)[0]);
  };
  for (const actor of game.actors) note(actor);
  Hooks.on("createActor", note);
  Hooks.on("deleteActor", (actor) => void sidebarShapes.delete(actor));
}

/** False for an actor in a compendium, and for a creature that a script or the page added. */
export function isActorId(id: string): boolean {
  return CREATURE_ID.test(id);
}

/** The id by which the service knows this actor's creature. */
export function creatureIdOf(actor: Actor): string {
  if (!actor.isToken) return formsOf(actor)[0].uuid;
  return (movedTokens.get(actor.uuid) ?? actor.uuid) + shapeSuffix(actor);
}

/** The actor that plays this creature now. */
export function findActor(id: string): Actor | null {
  return findActors(id)[0] ?? null;
}

/** That actor first, then those that it has left in the sidebar while it is in another shape. */
export function findActors(id: string): Actor[] {
  if (!isActorId(id)) return [];
  const first = actorAt(presentUuid(withoutShape(id)));
  if (!first || creatureIdOf(first) !== id || shapeOf(first)?.kind === "ended") return [];
  const shapes = [...sidebarShapes].filter((it) => it !== first && creatureIdOf(it) === id);
  return [...shapes.sort((a, b) => formsOf(b).length - formsOf(a).length), first];
}

/** The actors of the creature that this sidebar shape was made for, even once the shape has ended. */
export function otherFormsOf(shape: Actor): Actor[] {
  const first = firstForms.get(shape);
  return first ? findActors(first.uuid).filter((form) => form !== shape) : [];
}

/** Also true of a creature with no actor just now, whose token is in a shape with its own pool. */
export function isInWorld(id: string): boolean {
  return findActor(id) !== null || tokenOf(id) !== null;
}

/** For the users of macros, who know an actor by the uuid that it has now. */
export function creatureIdAt(uuid: string): string {
  const actor = actorAt(uuid);
  return actor ? creatureIdOf(actor) : uuid;
}

/** The ids under which a hit may have been saved on this actor, before or after a move was known. */
export function addressesOf(actor: Actor): string[] {
  return [creatureIdOf(actor), actor.uuid + shapeSuffix(actor)];
}

export function withoutShape(id: string): string {
  return id.replace(/~\w+$/, "");
}

/** The uuid of an unlinked token's actor, told without building that actor. */
export function actorUuidOf(token: TokenDocument): string {
  return `${token.uuid}.Actor.${token.actorId}`;
}

export function tokenAt(actorUuid: string): TokenDocument | null {
  const [, sceneId = "", , tokenId = ""] = actorUuid.split(".");
  const token = game.scenes.get(sceneId)?.tokens.get(tokenId);
  return token?.baseActor && !token.actorLink && actorUuidOf(token) === actorUuid ? token : null;
}

/** The unlinked token that is this creature, in whatever shape. */
export function tokenOf(id: string): TokenDocument | null {
  const uuid = presentUuid(id);
  return (movedTokens.get(uuid) ?? uuid) === id ? tokenAt(uuid) : null;
}

/** Whether this token's actor has been looked up, and so has been built. */
export function wasLookedUp(token: TokenDocument): boolean {
  return lookedUpTokens.has(token);
}

/** Owners can edit flags, so flags may link an actor only to a creature that its owners own too. */
export function mayBecome(claimant: Actor, other: Actor): boolean {
  return game.users.players.every(
    (user) =>
      !claimant.testUserPermission(user, "OWNER") || other.testUserPermission(user, "OWNER"),
  );
}

/** Null unless this actor is a shape with hit points of its own, which the GM may change back. */
export function ownPoolOf(actor: Actor): OwnPool | null {
  const pool = gameSystem().ownPoolOf?.(actor);
  return pool?.earlierForms.every((form) => mayBecome(actor, form)) ? pool : null;
}

/** The creature that takes what such a shape carries over. */
export function trueFormOf(actor: Actor): string | undefined {
  const pool = ownPoolOf(actor);
  if (!pool) return undefined;
  const [original] = pool.earlierForms;
  return original ? creatureIdOf(original) : withoutShape(creatureIdOf(actor));
}

function presentUuid(id: string): string {
  for (const [uuid, creature] of movedTokens) if (creature === id && tokenAt(uuid)) return uuid;
  return id;
}

function actorAt(uuid: string): Actor | null {
  if (uuid.startsWith("Actor.")) return game.actors.get(uuid.slice("Actor.".length)) ?? null;
  const token = tokenAt(uuid);
  if (token) lookedUpTokens.add(token);
  return token?.actor ?? null;
}

function shapeSuffix(actor: Actor): string {
  const shape = actor.isToken && shapeOf(actor);
  return shape && shape.kind === "separate" ? `~${shape.name}` : "";
}

/** A sidebar actor and the forms whose hit points it shares, oldest first. */
function formsOf(actor: Actor): [Actor, ...Actor[]] {
  const forms: [Actor, ...Actor[]] = [actor];
  for (let shape = shapeOf(actor); shape?.kind === "shared"; shape = shapeOf(forms[0])) {
    if (forms.includes(shape.previous) || !mayBecome(actor, shape.previous)) break;
    forms.unshift(shape.previous);
  }
  return forms;
}
