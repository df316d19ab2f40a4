import { actorsOf, worldTokens } from "../foundry/api";
import { findActor } from "./identity";

export function controlledActors(): Actor[] {
  return actorsOf(canvas?.tokens?.controlled);
}

/**
 * On every scene. An actor's unlinked tokens are creatures of their own, and are left out. Foundry's
 * `getDependentTokens` also lists drafts and previews, which show a token as it no longer is.
 */
export function tokensOf(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  return worldTokens().filter(({ actorLink, actorId }) => actorLink && actorId === actor.id);
}

export function showToken(id: string): void {
  const actor = findActor(id);
  const token = actor && tokensOf(actor).find(({ parent }) => parent?.isView)?.object;
  if (!token) return;
  token.control({ releaseOthers: true });
  void canvas?.animatePan(token.center);
}

export function portrait(id: string): string | undefined {
  const actor = findActor(id);
  return actor?.token?.texture.src ?? actor?.img ?? undefined;
}
