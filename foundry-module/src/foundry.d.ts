import type { WorldState } from "./actors/settings";
import type { Pairing } from "./client/pairing";
import type { Manifest } from "./client/protocol";

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "bleedout.pairings": Record<string, Pairing>;
    "bleedout.movedTokens": Record<string, string>;
    "bleedout.manifest": Partial<Manifest>;
    "bleedout.world": WorldState;
  }
}
