/** Finds the world's actors. An unlinked token has one of its own, with its own uuid. */

const NAME_LENGTH = 200;
const WORLD_ACTOR = /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/;

export function ownActors(tokens: Iterable<TokenDocument>): Actor[] {
  return [...tokens].flatMap(({ actorLink, actor }) => (!actorLink && actor ? [actor] : []));
}

/** The actors of the unlinked tokens into which this actor's changes flow. */
export function heirsOf(actor: Actor): Actor[] {
  if (actor.isToken) return [];
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return ownActors(tokens.filter((token) => token.actorId === actor.id));
}

/** False for an actor in a compendium, and for a creature that a script or the page added. */
export function isActorId(id: string): boolean {
  return WORLD_ACTOR.test(id);
}

export function findActor(id: string): Actor | null {
  if (!isActorId(id)) return null;
  const [kind, first = "", , tokenId = ""] = id.split(".");
  const actor =
    kind === "Actor" ? game.actors.get(first) : game.scenes.get(first)?.tokens.get(tokenId)?.actor;
  return actor?.uuid === id ? actor : null;
}

export function nameOf(actor: Actor): string {
  return wireName(actor.token?.name || actor.name);
}

/** Cut to what the service takes. */
export function wireName(name: string): string {
  return name.slice(0, NAME_LENGTH).toWellFormed();
}
