/** Which creature an actor is, and which actor a creature has now. Nothing else knows. */

const WORLD_ACTOR = /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/;

const soughtTokens = new WeakSet<TokenDocument>();

/** False for an actor in a compendium, and for a creature that a script or the page added. */
export function isActorId(id: string): boolean {
  return WORLD_ACTOR.test(id);
}

/** The id by which the service knows this actor's creature. */
export function creatureIdOf(actor: Actor): string {
  return actor.uuid;
}

/** The actor that plays this creature now. */
export function findActor(id: string): Actor | null {
  if (!isActorId(id)) return null;
  const [kind, first = "", , tokenId = ""] = id.split(".");
  const token = game.scenes.get(first)?.tokens.get(tokenId);
  if (token) soughtTokens.add(token);
  const actor = kind === "Actor" ? game.actors.get(first) : token?.actor;
  return actor?.uuid === id ? actor : null;
}

/** Whether this token's actor has been looked up, and so has been built. */
export function wasSought(token: TokenDocument): boolean {
  return soughtTokens.has(token);
}
