/** Says what causes each of the system's changes to hit points. */
import { actorsOf, systemMajorVersion, wrap } from "../../foundry/api";
import type { Cure } from "../../sheets/happenings";
import { cureOn, effectOf } from "../../sheets/items";
import type { Capture } from "../game-system";
import { type BlowOptions, blowOn, withNormalDice } from "./blows";
import { items } from "./items";

/** The system stores the distance of hit points from their maximum, and derives their value. */
export const OFFSET = "system.attributes.hp.offset";

interface DamageOptions extends BlowOptions {
  targets?: (Actor | Token)[] | null;
  dialog?: boolean;
  item?: Item;
  message?: ChatMessage | null;
}

function cureBehind(value: number, { item, message }: DamageOptions): Cure | undefined {
  if (value >= 0) return undefined;
  const effect = item && effectOf(items, item);
  return cureOn(items, message) ?? (effect?.kind === "cure" ? effect.cure : undefined);
}

/** Healing at full hit points changes no number, but may still close wounds. */
function unseenHealing(capture: Capture, actor: Actor, value: number): number | undefined {
  const pools = capture.pools(actor);
  return value < 0 && pools?.hp === pools?.max ? Math.trunc(value) : undefined;
}

/** Nothing is clamped below, so the update's own numbers give the true amount. */
export function watchDamage(capture: Capture): void {
  capture.watchUpdates();
  // The configured actor class is a proxy for a base class, whose methods this one never calls.
  const { ActorPF } = Reflect.get(globalThis, "pf1").documents.actor;
  capture.watchBar(ActorPF.prototype);
  // Version 10 deals all damage in the static method; version 11, in each actor's own.
  if (systemMajorVersion() < 11) {
    wrap<unknown, [number, DamageOptions?]>(ActorPF, "applyDamage", (_class, original, ...args) => {
      const [value, options = {}] = args;
      const targets = options.targets ?? canvas?.tokens?.controlled ?? [];
      const actors = actorsOf(targets.map((it) => (it instanceof Actor ? { actor: it } : it)));
      const cure = cureBehind(value, options);
      const blow = withNormalDice(options);
      const causeFor = (actor: Actor) =>
        ({
          how: "dealt",
          cure,
          loss: unseenHealing(capture, actor, value),
          ...blowOn(actor, blow),
        }) as const;
      return capture.during(actors, causeFor, () => original(...args));
    });
    return;
  }
  wrap<Actor, [number, DamageOptions?]>(
    ActorPF.prototype,
    "applyDamage",
    (actor, original, ...args) => {
      const [value, options = {}] = args;
      const act = () => original(...args);
      const dealt = { how: "dealt", ...blowOn(actor, options) } as const;
      if (options.dialog) return capture.during([actor], dealt, act);
      const cure = cureBehind(value, options);
      const loss = unseenHealing(capture, actor, value);
      const missed = () => loss && capture.record(actor, { kind: "healed", amount: -loss, cure });
      return capture.during([actor], { ...dealt, cure, loss }, act, missed);
    },
  );
}
