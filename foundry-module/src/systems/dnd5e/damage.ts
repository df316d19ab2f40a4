/** Says what causes each of the system's changes to hit points. */
import { listen } from "../../foundry/api";
import { cureOn } from "../../sheets/items";
import type { Capture } from "../game-system";
import { isAdvancement } from "./advancement";
import { amended, blowBehind, watchDamageParts } from "./blows";
import { items } from "./items";
import { startsNewPool } from "./shapes";

interface DamageOptions {
  isDelta?: boolean;
  origin?: ChatMessage;
  originatingMessage?: ChatMessage;
}

export function watchDamage(capture: Capture): void {
  capture.watchUpdates((options) => isAdvancement(options) || startsNewPool(options));
  watchDamageParts();
  // The token bar comes this way too, with `isDelta` false for a typed total.
  listen(
    "dnd5e.preApplyDamage",
    (actor: Actor, amount: number, changes: object, options: DamageOptions) => {
      if (!capture.isTracked(actor)) return;
      if (options.isDelta === false) return capture.explain(changes, { how: "typed" });
      const message = options.origin ?? options.originatingMessage;
      const known = { cure: cureOn(items, message), ...blowBehind(options, message) };
      capture.explain(changes, amended(options, { how: "dealt", loss: amount, ...known }));
    },
  );
}
