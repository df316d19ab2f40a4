/** Simple Worldbuilding, Custom System Builder, and any system that has no adapter of its own. */

import { barPath } from "../../capture/capture";
import { actorPrototype, listen, numberAt, parentPath, read } from "../../foundry/api";
import { dropPenalisedScores, PENALISED, unpenalised } from "../../sheets/modifier";
import { type PoolPaths, readPools } from "../../sheets/pools";
import { type SheetValues, sizeNamed } from "../../sheets/values";
import { say } from "../../words";
import type { GameSystem } from "../game-system";
import { chosenPaths, namedPaths, type Paths } from "./paths";

/** What differs between systems that are read by paths. */
interface Builder {
  defaults(): Paths;
  isCreature(actor: Actor): boolean;
  lowestHp(actor: Actor, hpPath: string): number;
  barPath: typeof barPath;
  /** Its sheet submits every field as shown, with effects applied. */
  resubmitsScores?: boolean;
}

export interface GenericSystem extends GameSystem {
  paths(): Paths;
}

export function isGeneric(system: GameSystem): system is GenericSystem {
  return "paths" in system;
}

function poolPathsOf(paths: Paths): PoolPaths {
  return { hp: paths.current_hp, max: paths.hp, temp: paths.temp_hp };
}

/** A dash is how stat blocks write "no score". */
export function isDash(value: unknown): boolean {
  return /^\s*[-–—]+\s*$/.test(String(value));
}

function scoreAt(actor: Actor, path: string): number | null | undefined {
  return isDash(read(actor, path)) ? null : unpenalised(actor, path);
}

export function valuesAt(actor: Actor, paths: Paths): SheetValues {
  return {
    str: scoreAt(actor, paths.str),
    con: scoreAt(actor, paths.con),
    size: sizeNamed(read(actor, paths.size)),
    level: numberAt(actor, paths.level),
    fort: numberAt(actor, paths.fort),
    heal: numberAt(actor, paths.heal),
    con_bonus: numberAt(actor, paths.con_bonus),
    first_aid: numberAt(actor, paths.first_aid),
    first_aid_ranks: numberAt(actor, paths.first_aid_ranks),
  };
}

function generic(builder: Builder): GenericSystem {
  const paths = (): Paths => ({ ...builder.defaults(), ...chosenPaths() });
  const poolPaths = () => poolPathsOf(paths());
  const readable = () =>
    game.actors.find((actor) => builder.isCreature(actor) && !!readPools(actor, poolPaths()));
  return {
    paths,
    poolPaths,
    isCreature: builder.isCreature,
    readValues: (actor) => valuesAt(actor, paths()),
    hpFollowsMax: false,
    lowestHp: (actor) => builder.lowestHp(actor, paths().current_hp),
    watch(capture) {
      capture.watchUpdates();
      capture.watchBar(actorPrototype(), builder.barPath);
      if (builder.resubmitsScores) listen("preUpdateActor", dropPenalisedScores);
    },
    penalty: {
      by: "effect",
      paths: () => PENALISED.map((ability) => paths()[ability]),
    },
    conflicts: () =>
      game.actors.some(builder.isCreature) && !readable()
        ? [{ text: say("system.conflict.no_hp") }]
        : [],
    // Only a copy of a real actor has the fields that this world's sheets were given.
    sampleActor() {
      const model = readable()?.toObject();
      return model && { type: model.type, system: model.system };
    },
    dealDamage(actor, amount) {
      const path = paths().current_hp.replace(/^system\./, "");
      const isBar =
        path.endsWith(".value") && read(actor.system, `${parentPath(path)}.max`) != null;
      return actor.modifyTokenAttribute(isBar ? parentPath(path) : path, -amount, true, isBar);
    },
  };
}

function attributePaths(): Paths {
  const bar = `system.${game.system.primaryTokenAttribute ?? "health"}`;
  return {
    ...namedPaths((key) => `system.attributes.${key}.value`),
    current_hp: `${bar}.value`,
    hp: `${bar}.max`,
  };
}

export const unknownSystem = generic({
  defaults: attributePaths,
  isCreature: (actor) => !["vehicle", "trap", "hazard", "loot", "group"].includes(actor.type),
  lowestHp: () => 0,
  barPath,
});

export const worldbuilding = generic({
  defaults: attributePaths,
  isCreature: (actor) => !read(actor, "flags.worldbuilding.isTemplate"),
  // The system holds a Resource within its bounds, and lets any other number go below 0.
  lowestHp(actor, hpPath) {
    const attribute = read(actor, parentPath(hpPath));
    if (read(attribute, "dtype") !== "Resource") return Number.NEGATIVE_INFINITY;
    return numberAt(attribute, "min") ?? 0;
  },
  barPath,
});

export const customSystemBuilder = generic({
  defaults: () => ({
    ...namedPaths((key) => `system.props.${key}`),
    current_hp: "system.props.hp",
    hp: "system.props.max_hp",
  }),
  isCreature: (actor) => String(actor.type) === "character",
  lowestHp: () => 0,
  resubmitsScores: true,
  // A bar is a view of one of the sheet's fields.
  barPath: (actor, attribute, isBar) =>
    isBar && attribute.startsWith("attributeBar")
      ? `system.props.${read(actor.system, `${attribute}.key`)}`
      : barPath(actor, attribute, isBar),
});
