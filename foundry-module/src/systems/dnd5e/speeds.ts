import { read, systemMajorVersion } from "../../foundry/api";

const MOVEMENT = "system.attributes.movement";
const KINDS = ["walk", "burrow", "climb", "fly", "swim"];

/** A speed that is worked out from another, as winged boots give, is slowed with that one. */
function followsAnother(actor: Actor, path: string): boolean {
  const formulas = actor.appliedEffects
    .flatMap((it) => read<object[]>(it, "system.changes") ?? read<object[]>(it, "changes") ?? [])
    .filter((change) => read(change, "key") === path)
    .map((change) => read(change, "value"));
  return [read(actor._source, path), ...formulas].some((formula) =>
    String(formula).includes("@attributes.movement."),
  );
}

/** Version 6 has one multiplier for every speed. */
export function speedPaths(actor: Actor): string[] {
  if (systemMajorVersion() >= 6) return [`${MOVEMENT}.multiplier`];
  return KINDS.map((kind) => `${MOVEMENT}.${kind}`).filter((path) => !followsAnother(actor, path));
}
