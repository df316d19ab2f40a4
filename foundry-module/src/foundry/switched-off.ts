/** Switches off settings of the game system or a module, and remembers them so that Leave can put them back. */
import { read, setSystemSetting, systemSetting } from "./api";

/** Something in the world's set-up that works against the rules. */
export interface Conflict {
  text: string;
  fix?: () => Promise<unknown>;
}

export interface Place {
  /** A module's id. Absent for the game system. */
  scope?: string;
  setting: string;
  /** Where in the setting the value is. Empty for the whole of it. */
  path: string;
}

interface SwitchedOff extends Place {
  was: unknown;
  off: unknown;
}

declare global {
  interface SettingConfig {
    "bleedout.switchedOff": SwitchedOff[];
  }
}

export function valueAt({ scope, setting, path }: Place): unknown {
  const whole = systemSetting(setting, scope);
  return path === "" ? whole : read(whole, path);
}

function setValueAt({ scope, setting, path }: Place, value: unknown): Promise<unknown> {
  if (path === "") return setSystemSetting(setting, value, scope);
  const whole = JSON.parse(JSON.stringify(systemSetting(setting, scope)));
  foundry.utils.setProperty(whole, path, value);
  return setSystemSetting(setting, whole, scope);
}

export function switchOff(setting: string, off: unknown, path = ""): Promise<void> {
  return switchOffAt({ setting, path }, off);
}

export async function switchOffAt(place: Place, off: unknown): Promise<void> {
  const { scope, setting, path } = place;
  const now = valueAt(place);
  if (now === off || now === undefined) return;
  const all = game.settings.get("bleedout", "switchedOff");
  const earlier = all.find(
    (it) => it.scope === scope && it.setting === setting && it.path === path,
  );
  // Another ruleset may have wanted another value, which was not the GM's own choice.
  const was = earlier?.off === now ? earlier.was : now;
  const others = all.filter((it) => it !== earlier);
  await game.settings.set("bleedout", "switchedOff", [
    ...others,
    { scope, setting, path, was, off },
  ]);
  await setValueAt(place, off);
}

/** A setting that the GM has since changed again keeps that choice. */
export async function switchBackOn(): Promise<void> {
  for (const place of game.settings.get("bleedout", "switchedOff")) {
    if (valueAt(place) === place.off) await setValueAt(place, place.was);
  }
  await game.settings.set("bleedout", "switchedOff", []);
}
