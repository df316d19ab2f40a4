import { actorPrototype, read, systemMajorVersion, wrap } from "../../foundry/api";
import { injuriesOn } from "../../sheets/injuries";
import { type EffectChange, multiplying, roundedDown } from "../../sheets/modifier";

const MOVEMENT = "system.attributes.movement";
const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
/** Each is a formula, which a change multiplies whole. The bonus is added to every speed. */
const PARTS = [...SPEEDS, "bonus"];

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

/** No effect can round. Metric speeds go by half metres, since 5 feet are 1.5 of them. */
export function roundInjuredSpeeds(): void {
  wrap<Actor, unknown[]>(actorPrototype(), "prepareData", (actor, original, ...args) => {
    original(...args);
    const movement = read<object>(actor, MOVEMENT);
    if (!movement || injuriesOn(actor).every(({ effects }) => effects.speed === 1)) return;
    const step = read(movement, "units") === "m" ? 0.5 : 1;
    const round = (holder: object, name: string) => {
      const speed = read(holder, name);
      if (typeof speed === "number") Reflect.set(holder, name, roundedDown(speed, step));
    };
    for (const name of SPEEDS) round(read<object>(movement, "speeds") ?? movement, name);
    // The system's own copies of the walking speed and of the greatest.
    for (const name of ["speed", "max"]) round(movement, name);
  });
}
