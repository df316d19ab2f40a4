/** The state of one creature or of many, in few words. */
import type { Manifest } from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { lookOf, sayCondition, sayLevel } from "../../widgets/view";
import { namesOf } from "../../widgets/waits";
import { say } from "../../words";
import { isDead, playersFirst, worstFirst } from "../creatures";
import { waitingView } from "./waiting";

const STATES_SHOWN = 4;

export const saySheetFields = (fields: string[]): string =>
  [...new Set(fields)].map((field) => say(`sheet.${field}`)).join(", ");

export const sayFlags = ({ display }: Manifest, view: View): string[] =>
  display.flags.filter((field) => view[field]).map((field) => say(`flag.${field}`));

/** The wound level, and the conditions that bear on life and death. */
export function sayState(manifest: Manifest, creature: Creature): string {
  if (isDead(creature)) return sayCondition("dead");
  const { prompt } = creature.details;
  if (prompt?.kind === "death") return say("panel.wait.death");
  const view = waitingView(creature);
  const conditions = view.conditions.filter(
    (name) => manifest.conditions[name]?.weight === "vital",
  );
  return [
    sayLevel(manifest, { ...lookOf(manifest, view), conditions }),
    ...conditions.map(sayCondition),
    ...sayFlags(manifest, view),
    prompt && say("panel.chip.waiting"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A sentence for each state that some of these are in: the party's first, then the worst. */
export function sayStates(manifest: Manifest, creatures: Creature[]): string {
  const ranked = creatures.toSorted(worstFirst(manifest)).sort(playersFirst);
  const groups = [...Map.groupBy(ranked, (creature) => sayState(manifest, creature))];
  const sentences = groups
    .slice(0, STATES_SHOWN)
    .map(([state, alike]) =>
      say(state ? "panel.state.of" : "panel.state.none", { names: namesOf(alike), state }),
    );
  const count = groups.slice(STATES_SHOWN).flatMap(([, alike]) => alike).length;
  return [...sentences, ...(count ? [say("panel.state.more", { count })] : [])].join(" ");
}
