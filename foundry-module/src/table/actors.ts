/** Finds the world's actors. An unlinked token has one of its own, with its own uuid. */
import { read, worldTokens } from "../systems/foundry";
import { borneStamp } from "./flags";

const NAME_LENGTH = 200;
const WORLD_ACTOR = /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/;

const soughtTokens = new WeakSet<TokenDocument>();

/**
 * Whether a token may concern us, told without its actor. Foundry builds that only when asked, as
 * doing so for the thousands of tokens in a published adventure would freeze the page.
 */
export function isInPlay(token: TokenDocument): boolean {
  const { baseActor } = token;
  if (soughtTokens.has(token) || read(token._source.delta, "flags.bleedout")) return true;
  return !!baseActor && (baseActor.hasPlayerOwner || borneStamp(baseActor)?.hurt === true);
}

/** The sidebar's actors, then those of the unlinked tokens that are in play. */
export function actorsInPlay(): Actor[] {
  return [...game.actors, ...ownActors(worldTokens().filter(isInPlay))];
}

export function ownActors(tokens: Iterable<TokenDocument>): Actor[] {
  return [...tokens].flatMap(({ actorLink, actor }) => (!actorLink && actor ? [actor] : []));
}

/** The actors of the unlinked tokens into which this actor's changes flow. */
export function heirsOf(actor: Actor): Actor[] {
  if (actor.isToken) return [];
  return ownActors(worldTokens().filter((token) => token.actorId === actor.id && isInPlay(token)));
}

/** False for an actor in a compendium, and for a creature that a script or the page added. */
export function isActorId(id: string): boolean {
  return WORLD_ACTOR.test(id);
}

export function findActor(id: string): Actor | null {
  if (!isActorId(id)) return null;
  const [kind, first = "", , tokenId = ""] = id.split(".");
  const token = game.scenes.get(first)?.tokens.get(tokenId);
  if (token) soughtTokens.add(token);
  const actor = kind === "Actor" ? game.actors.get(first) : token?.actor;
  return actor?.uuid === id ? actor : null;
}

export function nameOf(actor: Actor): string {
  return wireName(actor.token?.name || actor.name);
}

/** Cut to what the service takes. */
export function wireName(name: string): string {
  return name.slice(0, NAME_LENGTH).toWellFormed();
}
