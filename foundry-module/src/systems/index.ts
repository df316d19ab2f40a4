import type { Table } from "../table/table";
import type { SystemAdapter } from "./adapter";
import { d35e } from "./d35e";
import { dnd5e } from "./dnd5e";
import type { Conflict, GameSystem } from "./game-system";
import { customSystemBuilder, unknownSystem, worldbuilding } from "./generic";
import { registerPaths } from "./paths";
import { pf1 } from "./pf1";
import { SharedAdapter } from "./shared-adapter";

const SYSTEMS: Record<string, GameSystem> = {
  "custom-system-builder": customSystemBuilder,
  D35E: d35e,
  dnd5e,
  pf1,
  worldbuilding,
};

let adapter: SharedAdapter;

export function chooseAdapter(): SystemAdapter {
  adapter = new SharedAdapter(SYSTEMS[game.system?.id ?? ""] ?? unknownSystem);
  return adapter;
}

export function installSystems(_table: Table): void {
  registerPaths();
}

export function systemConflicts(): Conflict[] {
  return adapter.system.conflicts();
}

export function openSystemWindow(_options: { check?: boolean } = {}): void {}
