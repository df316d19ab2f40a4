/** Other modules' settings that work against the ruleset in play. The manual says which versions were read. */
import { storedManifest, worldState } from "../actors/settings";
import { type Conflict, type Place, switchOffAt, valueAt } from "../foundry/switched-off";
import { gameSystem } from "../systems";
import { playsDeathSaves } from "../systems/dnd5e/death-saves";
import { say } from "../words";

interface Known extends Place {
  /** The key of the sentence that says what it does. */
  does: string;
  /** The values that agree with the rules. The fix chooses the first. */
  harmless: unknown[];
}

const known = (scope: string, setting: string, does: string, harmless: unknown[], path = "") => ({
  scope,
  setting,
  path,
  does,
  harmless,
});

/** These have no quarrel with a ruleset that plays Fifth Edition's own dying. */
const AT_ZERO: Known[] = [
  known("midi-qol", "ConfigSettings", "midi_dead", ["none"], "addDead"),
  known("combatbooster", "markDefeated", "booster_defeated", [false]),
  known("combatbooster", "moveToPile", "booster_pile", [false]),
  known("healthEstimate", "core.NPCsJustDie", "estimate_dead", [false]),
];

function knownSettings(): Known[] {
  const isDownAtZero = playsDeathSaves();
  const restHeals = worldState().systemRules?.rest_heals;
  const triggers = ["applyOnDamage", "applyOnDown", "applyOnCrit", "applyOnCritSave"];
  const maladies = worldState().injuries
    ? triggers.map((setting) => known("mmm", setting, "maladies_twice", [false]))
    : isDownAtZero
      ? []
      : [known("mmm", "applyOnDown", "maladies_down", [false])];
  const rests = restHeals
    ? [known("rest-recovery", "recovery-hitpoints", "rest_partial", ["full"])]
    : ["recovery-hitpoints", "short-recovery-hitpoints"].map((setting) =>
        known("rest-recovery", setting, "rest_heals", ["none"]),
      );
  const defeats = isDownAtZero ? ["none", "npc-zero"] : ["none"];
  return [
    known("midi-qol", "ConfigSettings", "midi_death_saves", [false], "enforceDeathSaves"),
    ...(isDownAtZero ? [] : AT_ZERO),
    known("monks-combat-details", "auto-defeated", "monks_defeated", defeats),
    ...rests,
    ...maladies,
  ];
}

/** A module that is not active has no settings. */
function fights(setting: Known): boolean {
  const value = valueAt(setting);
  return value !== undefined && !setting.harmless.includes(value);
}

function moduleConflicts(): Conflict[] {
  const fighting = Map.groupBy(knownSettings().filter(fights), ({ does }) => does);
  const conflicts: Conflict[] = [...fighting].map(([does, settings]) => ({
    text: say(`modules.conflict.${does}`),
    fix: async () => {
      for (const setting of settings) await switchOffAt(setting, setting.harmless[0]);
    },
  }));
  if (game.modules.get("nevelas-automation-suite")?.active) {
    conflicts.push({ text: say("modules.conflict.nevela") });
  }
  return conflicts;
}

/** The game system's conflicts, then those of other modules once the world has a ruleset. */
export function worldConflicts(): Conflict[] {
  return [...gameSystem().conflicts(), ...(storedManifest() ? moduleConflicts() : [])];
}
