/** Simple Worldbuilding, Custom System Builder, and any system that has no file of its own. */

import { actorPrototype, listen, numberAt, parentPath, read } from "../../foundry/api";
import { dropModifiedScores, multiplyingField, unmodified } from "../../sheets/modifier";
import { poolsAt } from "../../sheets/pools";
import { type ActorValues, sizeNamed } from "../../sheets/values";
import { say } from "../../words";
import type { BarPath, GameSystem } from "../game-system";
import { chosenPaths } from "./paths";

/** What differs between systems that are read by paths. */
interface Builder {
  defaultPath(name: string): string;
  isCreature(actor: Actor): boolean;
  lowestHp(actor: Actor, hpPath: string): number;
  barPath?: BarPath;
  note?: GameSystem["note"];
  /** Its sheet submits every field as shown, with effects applied. */
  resubmitsScores?: boolean;
}

export interface GenericSystem extends GameSystem {
  pathOf(name: string): string;
}

export function isGeneric(system: GameSystem): system is GenericSystem {
  return "pathOf" in system;
}

/** A dash is how stat blocks write "no score". */
export function isDash(value: unknown): boolean {
  return /^\s*[-–—]+\s*$/.test(String(value));
}

export function valueAt(actor: Actor, name: string, path: string): ActorValues[string] {
  if (name === "size") return sizeNamed(read(actor, path));
  return isDash(read(actor, path)) ? null : unmodified(actor, path);
}

function generic(builder: Builder): GenericSystem {
  const pathOf = (name: string) => chosenPaths()[name] ?? builder.defaultPath(name);
  const poolPaths = () => ({
    hp: pathOf("current_hp"),
    max: pathOf("hp"),
    temp: pathOf("temp_hp"),
  });
  const readable = () =>
    game.actors.find((actor) => builder.isCreature(actor) && !!poolsAt(actor, poolPaths()));
  return {
    pathOf,
    poolPaths,
    isCreature: builder.isCreature,
    readValues: (actor, names) =>
      Object.fromEntries(names.map((name) => [name, valueAt(actor, name, pathOf(name))])),
    counts: { pathOf },
    hpFollowsMax: false,
    lowestHp: (actor) => builder.lowestHp(actor, pathOf("current_hp")),
    watch(capture) {
      capture.watchUpdates();
      capture.watchBar(actorPrototype(), builder.barPath);
      if (builder.resubmitsScores) listen("preUpdateActor", dropModifiedScores);
    },
    modifiedPath: pathOf,
    speedChanges: (actor, factor) => multiplyingField(actor, pathOf("speed"), factor),
    note: builder.note,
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
      const path = pathOf("current_hp").replace(/^system\./, "");
      const isBar =
        path.endsWith(".value") && read(actor.system, `${parentPath(path)}.max`) != null;
      return actor.modifyTokenAttribute(isBar ? parentPath(path) : path, -amount, true, isBar);
    },
  };
}

function attributePath(name: string): string {
  const bar = `system.${game.system.primaryTokenAttribute ?? "health"}`;
  return (
    { current_hp: `${bar}.value`, hp: `${bar}.max` }[name] ?? `system.attributes.${name}.value`
  );
}

export const unknownSystem = generic({
  defaultPath: attributePath,
  isCreature: (actor) => !["vehicle", "trap", "hazard", "loot", "group"].includes(actor.type),
  lowestHp: () => 0,
});

export const worldbuilding = generic({
  defaultPath: attributePath,
  isCreature: (actor) => !read(actor, "flags.worldbuilding.isTemplate"),
  note: (description) => ({ type: "item", system: { description, weight: 0 } }),
  // The system holds a Resource within its bounds, and lets any other number go below 0.
  lowestHp(actor, hpPath) {
    const attribute = read(actor, parentPath(hpPath));
    if (read(attribute, "dtype") !== "Resource") return Number.NEGATIVE_INFINITY;
    return numberAt(attribute, "min") ?? 0;
  },
});

export const customSystemBuilder = generic({
  defaultPath: (name) => `system.props.${{ current_hp: "hp", hp: "max_hp" }[name] ?? name}`,
  isCreature: (actor) => String(actor.type) === "character",
  lowestHp: () => 0,
  resubmitsScores: true,
  // A bar is a view of one of the sheet's fields.
  barPath: (actor, attribute) =>
    attribute.startsWith("attributeBar")
      ? `system.props.${read(actor.system, `${attribute}.key`)}`
      : undefined,
});
