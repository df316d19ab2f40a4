/** Finds the world's actors. An unlinked token has one of its own, with its own uuid. */
import { actorsOf, read, worldTokens } from "../foundry/api";
import { anyStampOf } from "./flags";
import { wasLookedUp } from "./identity";

const NAME_LENGTH = 200;

/**
 * Whether a token may concern us, told without its actor. Foundry builds that only when asked, as
 * doing so for the thousands of tokens in a published adventure would freeze the page.
 */
export function isInPlay(token: TokenDocument): boolean {
  const { baseActor } = token;
  if (wasLookedUp(token) || read(token._source.delta, "flags.bleedout")) return true;
  return !!baseActor && (baseActor.hasPlayerOwner || anyStampOf(baseActor)?.hurt === true);
}

/** The sidebar's actors, then those of the unlinked tokens that are in play. */
export function actorsInPlay(): Actor[] {
  return [...game.actors, ...unlinkedActors(worldTokens().filter(isInPlay))];
}

export function unlinkedActors(tokens: Iterable<TokenDocument>): Actor[] {
  return actorsOf([...tokens].filter(({ actorLink }) => !actorLink));
}

/** The actors of the unlinked tokens into which this actor's changes flow. */
export function inheritorsOf(actor: Actor): Actor[] {
  if (actor.isToken) return [];
  return unlinkedActors(
    worldTokens().filter((token) => token.actorId === actor.id && isInPlay(token)),
  );
}

export function nameOf(actor: Actor): string {
  return wireName(actor.token?.name || actor.name);
}

/** Cut to what the service takes. */
export function wireName(name: string): string {
  return name.slice(0, NAME_LENGTH).toWellFormed();
}
