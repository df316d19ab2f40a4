import { actorsOf, tokensOf } from "../foundry/api";
import { findActor } from "./identity";

export function controlledActors(): Actor[] {
  return actorsOf(canvas?.tokens?.controlled);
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
