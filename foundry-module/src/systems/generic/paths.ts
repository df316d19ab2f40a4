/** Where the GM says that each value is, in systems whose sheets are built by their users. */

/** By the name of the value. */
export type Paths = Record<string, string>;

declare global {
  interface SettingConfig {
    "bleedout.paths": Paths;
  }
}

export function chosenPaths(): Paths {
  return game.settings.get("bleedout", "paths") ?? {};
}

export async function choosePaths(paths: Paths): Promise<void> {
  await game.settings.set("bleedout", "paths", { ...chosenPaths(), ...paths });
}
