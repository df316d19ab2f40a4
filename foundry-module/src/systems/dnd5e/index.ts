/** Dungeons & Dragons Fifth Edition. */

import {
  actorsOf,
  discard,
  listen,
  numberAt,
  read,
  systemMajorVersion,
  systemSetting,
  update,
  worldActors,
  wrap,
} from "../../foundry/api";
import { type Conflict, switchOff } from "../../foundry/switched-off";
import { shownBy } from "../../sheets/effects";
import { cureOn } from "../../sheets/items";
import { unmodified } from "../../sheets/modifier";
import { D20_POOLS } from "../../sheets/pools";
import { abilityScores, sizeNamed } from "../../sheets/values";
import { say } from "../../words";
import type { Capture, GameSystem } from "../game-system";
import { amended, blowBehind, watchDamageParts } from "./blows";
import { askForConcentration, watchConcentration } from "./concentration";
import { BOXES, deathSaveBonus, emptiesBoxes, hasBoxes, watchDeathSaves } from "./death-saves";
import { holdForExertion } from "./exertion";
import { EXHAUSTION, isEffectBehind, watchExhaustion } from "./exhaustion";
import { items } from "./items";
import { restHours, watchRest } from "./rests";
import { sheetRoll } from "./rolls";
import { shapeOf, startsNewPool, watchShapes } from "./shapes";
import { speedChanges } from "./speeds";

const HP = "system.attributes.hp";
const scorePath = (ability: string): string => `system.abilities.${ability}.value`;
const UNLIVING_TYPES = ["construct", "undead"];

interface Activity {
  type: string;
  actor: Actor | null;
  item: { type: string };
}

interface DamageOptions {
  isDelta?: boolean;
  origin?: ChatMessage;
  originatingMessage?: ChatMessage;
}

function isAdvancement(options: object): boolean {
  return read(options, "isAdvancement") === true;
}

/**
 * A new level writes hit points before their maximum, which hides the rise until that follows.
 * So the hit points are held back, and written afterwards as an ordinary change.
 */
function watchAdvancement(capture: Capture): void {
  const heldBack = new Map<string, number>();
  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    if (!isAdvancement(options) || !capture.isTracked(actor)) return;
    const hp = numberAt(changes, D20_POOLS.hp);
    const stored = numberAt(actor._source, D20_POOLS.hp);
    if (hp !== undefined && hp !== stored) heldBack.set(actor.uuid, hp);
    discard(changes, D20_POOLS.hp);
    // The update is a copy of the whole actor, as it was when the dialog opened.
    discard(changes, "flags.bleedout");
  });
  listen("dnd5e.advancementManagerComplete", ({ actor }: { actor: Actor }) => {
    const hp = heldBack.get(actor.uuid);
    if (heldBack.delete(actor.uuid)) void update(actor, { [D20_POOLS.hp]: hp });
  });
}

function watchDamage(capture: Capture): void {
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

/** A spell is cast once however many rolls follow; a weapon can be put down until it is rolled. */
function watchActions(capture: Capture): void {
  listen("dnd5e.postUseActivity", ({ actor, item }: Activity) => {
    capture.acted(actor, item.type === "spell");
  });
  listen("dnd5e.rollAttack", (_rolls: unknown, { subject }: { subject: Activity | null }) => {
    capture.acted(subject?.actor, subject?.item.type !== "spell", actorsOf(game.user.targets));
  });
}

/** The system adds Prone to any Unconscious, and would leave it behind when ours ends. */
function omitRiders(): void {
  const method = systemMajorVersion() < 6 ? "createRiderConditions" : "collectRiderConditions";
  const { prototype } = CONFIG.ActiveEffect.documentClass;
  wrap<ActiveEffect, unknown[]>(prototype, method, async (effect, original, ...args) =>
    shownBy(effect) ? [] : original(...args),
  );
}

/** How far an update moves the maximum. A character's stored `max` is null, and derived. */
function maximumShift(actor: Actor, changes: object): number {
  const shift = (path: string, blank: number | undefined): number => {
    if (read(changes, path) === undefined) return 0;
    const old = numberAt(actor._source, path) ?? blank;
    const fresh = numberAt(changes, path) ?? blank;
    return old === undefined || fresh === undefined ? 0 : fresh - old;
  };
  return shift(`${HP}.tempmax`, 0) + shift(`${HP}.max`, numberAt(actor, `${HP}.max`));
}

/** With its setting off, the system no longer removes the icons that it has placed. */
async function stopBloodied(): Promise<void> {
  await switchOff("bloodied", "none");
  for (const actor of worldActors()) {
    await actor.effects.find((effect) => effect.statuses.has("bloodied"))?.delete();
  }
}

/** A ruleset that plays the system's own dying has no quarrel with either. */
function conflicts(): Conflict[] {
  if (hasBoxes()) return [];
  const fixes = {
    bloodied: stopBloodied,
    autoApplyDowned: () => switchOff("autoApplyDowned", "none"),
  };
  return Object.entries(fixes)
    .filter(([setting]) => (systemSetting(setting) ?? "none") !== "none")
    .map(([setting, fix]) => ({ text: say(`system.conflict.${setting}`), fix }));
}

export const dnd5e: GameSystem = {
  isCreature: (actor) => ["character", "npc"].includes(actor.type),

  readValues(actor) {
    const medicine = numberAt(actor, "system.skills.med.total");
    const training = read<number>(actor, "system.skills.med.value");
    const proficiency = numberAt(actor, "system.attributes.prof") ?? 0;
    return {
      ...abilityScores((ability) => unmodified(actor, scorePath(ability))),
      size: sizeNamed(read(actor, "system.traits.size")),
      level: numberAt(actor, "system.attributes.hd.max") || numberAt(actor, "system.details.level"),
      fort: numberAt(actor, "system.abilities.con.save.value"),
      death_save: deathSaveBonus(actor),
      heal: medicine,
      con_bonus: numberAt(actor, "system.abilities.con.mod"),
      first_aid: medicine,
      first_aid_ranks: training && Math.floor(training * proficiency),
    };
  },

  isUnliving: (actor) => UNLIVING_TYPES.includes(read(actor, "system.details.type.value") ?? ""),

  poolPaths: () => ({ ...D20_POOLS, max: `${HP}.effectiveMax` }),
  poolsAfter: (actor, changes, plain) => {
    const max = plain.max + maximumShift(actor, changes);
    // The schema and data preparation hold whatever is typed within these bounds.
    const stored = numberAt(changes, D20_POOLS.hp) ?? numberAt(actor._source, D20_POOLS.hp);
    // A higher maximum uncovers stored hit points that the old one had hidden.
    const hp = max > plain.max ? (stored ?? plain.hp) : plain.hp;
    return { ...plain, max, hp: Math.max(0, Math.min(hp, max)) };
  },
  hpFollowsMax: false,
  lowestHp: () => 0,
  counts: {
    pathOf: (name) => (name === "exhaustion" ? EXHAUSTION : BOXES[name]),
    isReset: (actor, name, changes) => name in BOXES && emptiesBoxes(actor, changes),
    isBusy: (actor, name) => name === "exhaustion" && isEffectBehind(actor),
  },

  restHours,
  shapeOf,
  afterBlow: askForConcentration,
  items,

  watch(capture) {
    watchShapes(capture);
    watchConcentration(capture);
    watchDamage(capture);
    watchAdvancement(capture);
    watchRest(capture);
    watchActions(capture);
    holdForExertion(capture);
    watchDeathSaves(capture);
    watchExhaustion(capture);
    omitRiders();
  },

  modifiedPath: scorePath,
  speedChanges,
  sheetRoll,
  // Deleting what a token inherits leaves a marker that stops this one release loading the world.
  mustKeep: (actor, { id }) =>
    game.system.version === "6.0.0" && !!actor.token?.baseActor?.effects.has(id ?? ""),
  // The hit itself has already asked for a concentration save.
  writeOptions: () => ({ dnd5e: { concentrationCheck: false } }),
  conflicts,

  sampleActor: () => ({
    type: "npc",
    system: { attributes: { hp: { value: 20, max: 20, formula: "2d8" } } },
  }),
  dealDamage: (actor, amount) => Reflect.get(actor, "applyDamage").call(actor, amount),
};
