import type { Pairing } from "./client/pairing";
import type { Manifest } from "./client/protocol";
import type { WorldState } from "./table/settings";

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
