import { d35e } from "./d35e";
import { dnd5e } from "./dnd5e";
import type { GameSystem } from "./game-system";
import { customSystemBuilder, unknownSystem, worldbuilding } from "./generic";
import { pf1 } from "./pf1";

const SYSTEMS: Record<string, GameSystem> = {
  "custom-system-builder": customSystemBuilder,
  D35E: d35e,
  dnd5e,
  pf1,
  worldbuilding,
};

/** The game system that this world runs. */
export function gameSystem(): GameSystem {
  return SYSTEMS[game.system.id] ?? unknownSystem;
}
