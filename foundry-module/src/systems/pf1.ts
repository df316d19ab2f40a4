/** Pathfinder 1, versions 10 and 11. */

import {
  actorsOf,
  discard,
  listen,
  numberAt,
  read,
  systemMajorVersion,
  wrap,
} from "../foundry/api";
import { abilityDamage, mirroredDamagePaths } from "../sheets/ability-damage";
import type { Cure } from "../sheets/happenings";
import { cureOn, effectOf } from "../sheets/items";
import { D20_POOLS } from "../sheets/pools";
import {
  abilityModifierPath,
  fitForWaking,
  healthConflicts,
  thirdEditionValues,
} from "../sheets/third-edition";
import { abilityScores, sizeAt, sizeNamed } from "../sheets/values";
import type { Capture, GameSystem } from "./game-system";
import { type BlowOptions, blowOn, withNormalDice } from "./pf1-blows";
import { buff, maxHpTakenBy } from "./pf1-buffs";
import { items } from "./pf1-items";
import { holdForExertion, sheetRoll } from "./pf1-rolls";

/** The system stores the distance of hit points from their maximum, and derives their value. */
const OFFSET = "system.attributes.hp.offset";

interface DamageOptions extends BlowOptions {
  targets?: (Actor | Token)[] | null;
  dialog?: boolean;
  item?: Item;
  message?: ChatMessage | null;
}

interface ActionUse {
  actor: Actor | null;
  item: { type: string };
  action: { hasAttack: boolean };
  shared: { targets?: Token[] };
}

interface Rest {
  restoreHealth: boolean;
  longTermCare: boolean;
  /** Null if its field was left blank. */
  hours: number | null;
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
function watchDamage(capture: Capture): void {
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

function watchRest(capture: Capture): void {
  listen("pf1PreActorRest", (actor: Actor, _rest: Rest, changes: object) => {
    if (!capture.overrules(actor)) return;
    for (const path of [D20_POOLS.hp, OFFSET, ...mirroredDamagePaths()]) discard(changes, path);
  });
  listen("pf1ActorRest", (actor: Actor, { restoreHealth, longTermCare, hours }: Rest) => {
    if (!restoreHealth || !capture.overrules(actor)) return;
    const sleep = { hours: Math.max(0, Number(hours) || 0), cared: !!longTermCare };
    void capture.record(actor, { kind: "slept", ...sleep });
  });
}

function score(actor: Actor, ability: string): number | null | undefined {
  const data = read(actor, `system.abilities.${ability}`);
  if (read(data, "value") === null) return null;
  // Paralysis sets the total to 0 for a while, which the rules must not take for a lasting loss.
  return numberAt(data, "total") || (numberAt(data, "base") ?? numberAt(data, "value"));
}

/** Version 10 has a key; version 11, a base key and the present size as a number. */
function size(actor: Actor): string | undefined {
  const index = numberAt(actor, "system.traits.size.value");
  return index === undefined ? sizeNamed(read(actor, "system.traits.size")) : sizeAt(index);
}

export const pf1: GameSystem = {
  isCreature: (actor) => ["character", "npc"].includes(actor.type),
  readValues: (actor) => ({
    ...thirdEditionValues(actor),
    ...abilityScores((ability) => score(actor, ability)),
    size: size(actor),
  }),

  poolPaths: () => D20_POOLS,
  poolsAfter(_actor, changes, plain) {
    const offset = numberAt(changes, OFFSET);
    return offset === undefined ? plain : { ...plain, hp: plain.max + offset };
  },
  // Foundry v14 drops a derived value from an update before the system can convert it.
  hpChanges: ({ max }, hp) => ({ [OFFSET]: hp - max }),
  hpFollowsMax: true,
  lowestHp: () => Number.NEGATIVE_INFINITY,
  counts: abilityDamage,
  // Whoever rests types the hours.
  restHours: () => Number.POSITIVE_INFINITY,
  items,

  watch(capture) {
    watchDamage(capture);
    watchRest(capture);
    holdForExertion(capture);
    listen("pf1PostActionUse", ({ actor, item, action, shared }: ActionUse) => {
      const targets = action.hasAttack ? actorsOf(shared.targets) : [];
      capture.acted(actor, action.hasAttack || item.type === "spell", targets);
    });
  },

  modifiedPath: abilityModifierPath,
  buff,
  sheetRoll,
  maxHpTakenBy,
  // Its Stable sets Dexterity to 0, though a stable creature may be up and walking.
  misleadingStatuses: ["stable"],
  // Its Dying does so too. Its rules make the disabled staggered, but its Disabled has no effect.
  conditionsToShow(conditions) {
    if (!conditions.includes("disabled")) return conditions;
    return [...new Set([...fitForWaking(conditions, ["stable", "dying"]), "staggered"])];
  },
  isImmune: (actor, status) => Reflect.get(actor, "getConditionImmunities").call(actor).has(status),
  // Otherwise adding Dead makes the system delete the Dying that we are deleting already.
  writeOptions: () => ({ pf1: { updateConditionTracks: false } }),
  conflicts: () => healthConflicts({ useWoundsAndVigor: false, useWoundThresholds: 0 }),

  sampleActor: () => ({ type: "npc", system: { attributes: { hp: { base: 20 } } } }),
  dealDamage: (actor, amount) => Reflect.get(actor, "applyDamage").call(actor, amount),
};
