/** Switches the game system's settings off, and remembers them so that Leave can put them back. */
import { read, setSystemSetting, systemSetting } from "./api";

/** Something in the world's set-up that works against the rules. */
export interface Conflict {
  text: string;
  fix?: () => Promise<unknown>;
}

interface SwitchedOff {
  setting: string;
  /** Where in the setting the value is. Empty for the whole of it. */
  path: string;
  was: unknown;
  off: unknown;
}

declare global {
  interface SettingConfig {
    "bleedout.switchedOff": SwitchedOff[];
  }
}

function valueAt(setting: string, path: string): unknown {
  return path === "" ? systemSetting(setting) : read(systemSetting(setting), path);
}

function setValueAt(setting: string, path: string, value: unknown): Promise<unknown> {
  if (path === "") return setSystemSetting(setting, value);
  const whole = JSON.parse(JSON.stringify(systemSetting(setting)));
  foundry.utils.setProperty(whole, path, value);
  return setSystemSetting(setting, whole);
}

export async function switchOff(setting: string, off: unknown, path = ""): Promise<void> {
  const was = valueAt(setting, path);
  if (was === off || was === undefined) return;
  const others = game.settings
    .get("bleedout", "switchedOff")
    .filter((other) => other.setting !== setting || other.path !== path);
  await game.settings.set("bleedout", "switchedOff", [...others, { setting, path, was, off }]);
  await setValueAt(setting, path, off);
}

/** A setting that the GM has since changed again keeps that choice. */
export async function switchBackOn(): Promise<void> {
  for (const { setting, path, was, off } of game.settings.get("bleedout", "switchedOff")) {
    if (valueAt(setting, path) === off) await setValueAt(setting, path, was);
  }
  await game.settings.set("bleedout", "switchedOff", []);
}
