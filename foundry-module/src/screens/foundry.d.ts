import type { Card } from "../chat/card";
import type { PromptCard } from "../chat/prompts";
import type { Changes, Step } from "../client/types";
import type { Api } from "../macros/api";

declare global {
  interface SettingConfig {
    "bleedout.pairingOffered": boolean;
  }

  interface FlagConfig {
    ChatMessage: { bleedout: { card?: Card; prompt?: PromptCard } };
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "bleedout.ready": (api: Api) => void;
      "bleedout.changed": (changes: Changes) => void;
      "bleedout.preCommand": (steps: Step[]) => boolean | undefined;
    }
  }
}
