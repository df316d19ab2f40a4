/** Where the GM says that each value is, in systems whose sheets are built by their users. */
import type { RulesetName } from "../../client/types";
import { SHEET_KEYS, type SheetValues } from "../../sheets/values";

export type PathKey = keyof SheetValues | "current_hp" | "hp" | "temp_hp" | "dex";
export type Paths = Record<PathKey, string>;

declare global {
  interface SettingConfig {
    "bleedout.paths": Partial<Paths>;
  }
}

const POOL_KEYS = ["current_hp", "hp", "temp_hp"] as const;

/** The paths that a ruleset needs, or those of both while the world has none. */
export function pathKeys(ruleset?: RulesetName): PathKey[] {
  const [, ...afterStrength] = SHEET_KEYS.birthright;
  const own = { birthright: ["str", "dex", ...afterStrength], novus: SHEET_KEYS.novus } as const;
  return [...new Set([...POOL_KEYS, ...(ruleset ? own[ruleset] : Object.values(own).flat())])];
}

export function namedPaths(pathFor: (key: PathKey) => string): Paths {
  return Object.fromEntries(pathKeys().map((key) => [key, pathFor(key)])) as Paths;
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

export function chosenPaths(): Partial<Paths> {
  return game.settings.get("bleedout", "paths") ?? {};
}

export async function choosePaths(paths: Partial<Paths>): Promise<void> {
  await game.settings.set("bleedout", "paths", { ...chosenPaths(), ...paths });
}
