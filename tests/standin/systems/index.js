/**
 * Each model has `manifest` and `install`, which are the system, and `sample`, `pools`, `editSheet`,
 * `damage`, `heal`, `rest`, `use` and `applyCard`, which are what a user does with it.
 */
import { customSystemBuilder } from "./custom-system-builder.js";
import { D35E } from "./D35E/index.js";
import { dnd5e } from "./dnd5e/index.js";
import { pathfinder } from "./pf1/index.js";
import { worldbuilding } from "./worldbuilding.js";

export const SYSTEMS = {
  "custom-system-builder": customSystemBuilder,
  D35E,
  dnd5e,
  // Stands for any system that the module has never heard of.
  homebrew: { ...worldbuilding, manifest: { ...worldbuilding.manifest, title: "Homebrew" } },
  pf1: pathfinder,
  worldbuilding,
};
