/** Where the GM says that each value is, in systems whose sheets are built by their users. */
import type { Manifest } from "../../client/protocol";

/** By the name of the value. */
export type Paths = Record<string, string>;

declare global {
  interface SettingConfig {
    "bleedout.paths": Paths;
  }
}

/** The values that need a path. Until the world has a ruleset, those are its hit points. */
export function pathKeys(manifest: Manifest | null): string[] {
  const modified = manifest?.display.modifier?.abilities ?? [];
  const read = Object.values(manifest?.from_actor ?? {});
  return [...new Set(["current_hp", "hp", "temp_hp", ...modified, ...read])];
}

export function registerPaths(): void {
  game.settings.register("bleedout", "paths", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: () => (Hooks.callAll as (hook: string) => boolean)("bleedout.pathsChanged"),
  });
}

export function chosenPaths(): Paths {
  return game.settings.get("bleedout", "paths") ?? {};
}

export async function choosePaths(paths: Paths): Promise<void> {
  await game.settings.set("bleedout", "paths", { ...chosenPaths(), ...paths });
}
