import type { Card } from "./card";
import type { PromptCard } from "./prompts";

declare global {
  interface FlagConfig {
    ChatMessage: { bleedout: { card?: Card; prompt?: PromptCard } };
  }
}
