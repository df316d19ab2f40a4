/**
 * Each model has `manifest` and `install`, which are the system, and `sample`, `paths`, `pools`,
 * `damage`, `heal`, `rest`, `use` and `applyCard`, which are what a user does with it.
 */
import { dnd5e } from "./dnd5e/index.js";
import { worldbuilding } from "./worldbuilding.js";

export const SYSTEMS = { dnd5e, worldbuilding };
