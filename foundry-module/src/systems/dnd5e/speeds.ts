import { read, systemMajorVersion } from "../../foundry/api";
import { type EffectChange, multiplying } from "../../sheets/modifier";

const MOVEMENT = "system.attributes.movement";
/** Each is a formula, which a change multiplies whole. The bonus is added to every speed. */
const PARTS = ["walk", "burrow", "climb", "fly", "swim", "bonus"];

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
export function speedChanges(actor: Actor, factor: number): EffectChange[] {
  if (systemMajorVersion() >= 6) return [multiplying(`${MOVEMENT}.multiplier`, factor)];
  const paths = PARTS.map((part) => `${MOVEMENT}.${part}`);
  return paths.flatMap((path) => (followsAnother(actor, path) ? [] : multiplying(path, factor)));
}
