/** Several creatures in few words. */
import { type Creature, isBirthright } from "../../client/types";
import { say } from "../../words";
import { isDead, worstFirst } from "../creatures";
import { sayCondition } from "./conditions";
import { pendingView } from "./waits";

const NAMES_SHOWN = 3;
const STATES_SHOWN = 4;
const TELLING_CONDITIONS = ["dying", "bleeding", "stable"];

/** Namesakes are counted, so that twelve goblins do not crowd out the one who differs. */
export function sayNames(names: string[]): string {
  const kinds = [...Map.groupBy(names, (name) => name)];
  const shown = kinds
    .slice(0, NAMES_SHOWN)
    .map(([name, { length: count }]) => say("panel.namesakes", { name, count }))
    .join(", ");
  const count = kinds.slice(NAMES_SHOWN).flatMap(([, alike]) => alike).length;
  return count ? `${shown} ${say("panel.and_more", { count })}` : shown;
}

/** The wound level, and the conditions that bear on life and death. */
export function sayState(creature: Creature): string {
  if (isDead(creature)) return sayCondition("dead");
  const { details } = creature;
  if (details.prompt?.kind === "death") return say("panel.wait.death");
  const view = pendingView(creature);
  const conditions = view.conditions.filter((each) => TELLING_CONDITIONS.includes(each));
  return [
    isBirthright(view) && !conditions.includes(view.wound) && say(`wound.${view.wound}`),
    ...conditions.map(sayCondition),
    isBirthright(view) && view.treated && sayCondition("treated"),
    details.prompt && say("panel.chip.waiting"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A sentence for each state that some of these are in: the party's first, then the worst. */
export function sayStates(creatures: Creature[]): string {
  const ranked = creatures.toSorted(
    (a, b) => Number(b.details.player) - Number(a.details.player) || worstFirst(a, b),
  );
  const groups = [...Map.groupBy(ranked, sayState)];
  const sentences = groups.slice(0, STATES_SHOWN).map(([state, alike]) => {
    const names = sayNames(alike.map(({ details }) => details.name));
    return say(state ? "panel.state.of" : "panel.state.none", { names, state });
  });
  const count = groups.slice(STATES_SHOWN).flatMap(([, alike]) => alike).length;
  return [...sentences, ...(count ? [say("panel.state.more", { count })] : [])].join(" ");
}
