import { findActor } from "../table/actors";

export function controlledActors(): Actor[] {
  return [...new Set(canvas?.tokens?.controlled.flatMap(({ actor }) => actor ?? []))];
}

export function showToken(id: string): void {
  const [token] = findActor(id)?.getActiveTokens() ?? [];
  if (!token) return;
  token.control({ releaseOthers: true });
  void canvas?.animatePan(token.center);
}

export function portrait(id: string): string | undefined {
  const actor = findActor(id);
  return actor?.token?.texture.src ?? actor?.img ?? undefined;
}
