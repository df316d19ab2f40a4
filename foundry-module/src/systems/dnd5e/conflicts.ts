/** The system's own settings that work against the rules. */
import { systemSetting, worldActors } from "../../foundry/api";
import { type Conflict, switchOff } from "../../foundry/switched-off";
import { say } from "../../words";
import { playsDeathSaves } from "./death-saves";

/** With its setting off, the system no longer removes the icons that it has placed. */
async function stopBloodied(): Promise<void> {
  await switchOff("bloodied", "none");
  for (const actor of worldActors()) {
    await actor.effects.find((effect) => effect.statuses.has("bloodied"))?.delete();
  }
}

/** A ruleset that plays the system's own dying has no quarrel with either. */
export function conflicts(): Conflict[] {
  if (playsDeathSaves()) return [];
  const fixes = {
    bloodied: stopBloodied,
    autoApplyDowned: () => switchOff("autoApplyDowned", "none"),
  };
  return Object.entries(fixes)
    .filter(([setting]) => (systemSetting(setting) ?? "none") !== "none")
    .map(([setting, fix]) => ({ text: say(`system.conflict.${setting}`), fix }));
}
