import type { Pairing } from "../client/pairing";
import type { Manifest, SystemRules } from "../client/protocol";
import { callHook } from "../foundry/api";

declare global {
  interface SettingConfig {
    "bleedout.pairings": Record<string, Pairing>;
    "bleedout.pairingOffered": boolean;
    "bleedout.movedTokens": Record<string, string>;
    "bleedout.manifest": Partial<Manifest>;
    "bleedout.world": WorldState;
    "bleedout.serviceDown": boolean;
  }
}

/** What every client must know with no GM online. Players can read it. */
export type WorldState = {
  /** Null while Bleedout is switched off. */
  ruleset: string | null;
  paused: boolean;
  /** The creatures that the GM does not want tracked. */
  leftOut: string[];
  /** The unlinked tokens that the GM does want tracked, though their sidebar actor is left out. */
  keptIn: string[];
  systemRules?: SystemRules;
  /** Whether lasting injuries are on. */
  injuries?: boolean;
};

export const SWITCHED_OFF: WorldState = { ruleset: null, paused: false, leftOut: [], keptIn: [] };

/** Cached, because Foundry parses a setting on each read, and this one is read for every word. */
let manifest: Partial<Manifest> | undefined;

function register(key: string, initial: object | boolean, onChange?: () => void, scope = "world") {
  // Some modules copy every client setting that has `config: true` to where players can read it.
  const setting = { scope, config: false, type: initial.constructor, default: initial, onChange };
  game.settings.register("bleedout", key as never, setting as never);
}

export function registerSettings(onWorldChange: () => void, onTokenMove: () => void): void {
  register("pairings", {}, undefined, "client");
  register("pairingOffered", false);
  register("world", SWITCHED_OFF, onWorldChange);
  register("manifest", {}, () => {
    manifest = undefined;
    onWorldChange();
  });
  register("movedTokens", {}, onTokenMove);
  register("paths", {}, () => callHook("bleedout.pathsChanged"));
  register("switchedOff", []);
  register("serviceDown", false);
  register("countsAs", []);
}

export function worldState(): WorldState {
  return { ...SWITCHED_OFF, ...game.settings.get("bleedout", "world") };
}

/** For a browser with no connection of its own: whether a GM's can be expected to relay a hit. */
export function isRelayed(): boolean {
  return !!game.users.activeGM && !game.settings.get("bleedout", "serviceDown");
}

/** Null while Bleedout is off, and until a GM has connected. */
export function storedManifest(): Manifest | null {
  manifest ??= game.settings.get("bleedout", "manifest");
  return manifest.name ? (manifest as Manifest) : null;
}

let saving = Promise.resolve();

/** One write at a time, since two first writes of a setting would make two settings. */
export function save<Key extends "world" | "manifest" | "movedTokens" | "serviceDown" | "countsAs">(
  key: Key,
  value: SettingConfig[`bleedout.${Key}`],
): Promise<void> {
  const write = async () => {
    if (JSON.stringify(value) === JSON.stringify(game.settings.get("bleedout", key))) return;
    await game.settings.set("bleedout", key, value as never);
  };
  saving = saving.then(write, write);
  return saving;
}

/** A client setting is shared by every world that this browser opens, hence the key. */
export function storedPairing(): Pairing | null {
  return game.settings.get("bleedout", "pairings")[game.world.id] ?? null;
}

export async function savePairing(pairing: Pairing | null): Promise<void> {
  const { [game.world.id]: _replaced, ...others } = game.settings.get("bleedout", "pairings");
  const pairings = pairing ? { ...others, [game.world.id]: pairing } : others;
  await game.settings.set("bleedout", "pairings", pairings);
}
