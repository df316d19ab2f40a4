import { tokensOf } from "../foundry/api";
import { say } from "../words";
import { findActor } from "./identity";

function isInView({ hidden, parent: scene }: TokenDocument): boolean {
  const watched = game.users.some((user) => !user.isGM && user.viewedScene === scene?.id);
  return !hidden && Boolean(scene?.active || watched);
}

function showsName({ displayName, disposition }: TokenDocument): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const secret = disposition === CONST.TOKEN_DISPOSITIONS.SECRET;
  return !secret && (displayName === HOVER || displayName === ALWAYS);
}

/** What players may call a creature, or null if they have no token of it to look at. */
export function publicName(id: string): string | null {
  const actor = findActor(id);
  if (!actor) return null;
  const token = tokensOf(actor).find(isInView);
  if (actor.hasPlayerOwner) return token?.name ?? actor.name;
  if (!token || actor.statuses.has(CONFIG.specialStatusEffects.INVISIBLE)) return null;
  return showsName(token) ? token.name : say("chat.someone");
}
