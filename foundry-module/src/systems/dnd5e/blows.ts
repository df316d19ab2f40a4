/** What dnd5e says of a blow besides its amount. */
import { listen, read } from "../../foundry/api";
import { largestType } from "../../sheets/damage-parts";
import type { Cause } from "../../sheets/happenings";

type Parts = { type?: string; value: number }[];

/** By the options of one application of damage, which the system gives to each of its hooks. */
const afterResistances = new WeakMap<object, Parts>();

const amendments = new WeakMap<object, (known: Cause) => Cause>();

/** For another module, which knows more of this application of damage than the system does. */
export function amendCause(options: object, amend: (known: Cause) => Cause): void {
  amendments.set(options, amend);
}

export function amended(options: object, known: Cause): Cause {
  const cause = amendments.get(options)?.(known) ?? known;
  // A card's buttons use the same options for each press.
  amendments.delete(options);
  return cause;
}

export function watchDamageParts(): void {
  listen("dnd5e.calculateDamage", (_actor: Actor, parts: Parts, options: object) => {
    afterResistances.set(options, parts);
  });
}

/** `message` is the chat card that the damage was applied from. */
export function blowBehind(options: object, message: unknown): Pick<Cause, "type" | "critical"> {
  const parts = (afterResistances.get(options) ?? [])
    .filter(({ type }) => type !== "temphp" && type !== "maximum")
    .map(({ type, value }) => ({ type, amount: value }));
  const rolls = read<object[]>(message, "rolls") ?? [];
  return {
    type: largestType(parts),
    critical: rolls.some((roll) => read(roll, "options.isCritical") === true),
  };
}
