/** Dungeons & Dragons Fifth Edition. */

import { callMethod, numberAt, read, systemMajorVersion, wrap } from "../../foundry/api";
import { shownBy } from "../../sheets/effects";
import { unmodified } from "../../sheets/modifier";
import { D20_POOLS } from "../../sheets/pools";
import { abilityScores, sizeNamed } from "../../sheets/values";
import type { GameSystem } from "../game-system";
import { watchActions } from "./actions";
import { watchAdvancement } from "./advancement";
import { askForConcentration, watchConcentration } from "./concentration";
import { conflicts } from "./conflicts";
import { watchDamage } from "./damage";
import { BOXES, deathSaveBonus, emptiesBoxes, watchDeathSaves } from "./death-saves";
import { EXHAUSTION, isEffectBehind, watchExhaustion } from "./exhaustion";
import { items } from "./items";
import { restHours, watchRest } from "./rests";
import { sheetRoll } from "./rolls";
import { ownPoolOf, shapeOf, watchShapes } from "./shapes";
import { roundInjuredSpeeds, speedChanges } from "./speeds";

const HP = "system.attributes.hp";
const scorePath = (ability: string): string => `system.abilities.${ability}.value`;
const UNLIVING_TYPES = ["construct", "undead"];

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
  hasDeathSaves: true,
  hpFollowsMax: false,
  lowestHp: () => 0,
  counts: {
    pathOf: (name) => (name === "exhaustion" ? EXHAUSTION : BOXES[name]),
    isReset: (actor, name, changes) => name in BOXES && emptiesBoxes(actor, changes),
    isBusy: (actor, name) => name === "exhaustion" && isEffectBehind(actor),
  },

  restHours,
  shapeOf,
  ownPoolOf,
  afterBlow: askForConcentration,
  items,

  init: roundInjuredSpeeds,
  watch(capture) {
    watchShapes(capture);
    watchConcentration(capture);
    watchDamage(capture);
    watchAdvancement(capture);
    watchRest(capture);
    watchActions(capture);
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
  dealDamage: (actor, amount) => callMethod(actor, "applyDamage", amount),
};
