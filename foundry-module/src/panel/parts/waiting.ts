/** What a creature waits for, and what has happened to it on the way there. */
import type { Event, Manifest, QueuedStep } from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { say, sayList } from "../../words";

/** The view with the waiting step's effects so far. The token shows the same. */
export const waitingView = ({ view, details }: Creature): View => details.prompt?.view ?? view;

/** As `waitingView`, but a death that waits changes only the pools, since it may yet be spared. */
export function waitingViewAlive({ display }: Manifest, creature: Creature): View {
  if (creature.details.prompt?.kind !== "death") return waitingView(creature);
  const { levels, modifier, flags, beside } = display;
  const setByDeath = [
    "conditions",
    levels?.field,
    modifier?.field,
    ...flags,
    ...Object.values(beside),
  ];
  const kept = Object.entries(creature.view).filter(([field]) => setByDeath.includes(field));
  return { ...waitingView(creature), ...Object.fromEntries(kept) };
}

/** The events of a waiting step, without a death, which has not happened while it waits. */
export const waitingEvents = (events: Event[]): Event[] =>
  events.filter(({ kind }) => kind !== "died");

export function sayWait({ details: { prompt } }: Creature): string {
  if (!prompt) return "";
  const purpose = prompt.kind === "roll" ? say(`purpose.${prompt.purpose}`) : "";
  return say(`panel.wait.${prompt.kind}`, { purpose });
}

/** The blow that began a waiting step, if one did, and the step's latest roll. */
export function keyEvents(events: Event[]): Event[] {
  const [first] = events;
  const latestRoll = events.findLast(({ roll }) => roll);
  return [first?.roll ? undefined : first, latestRoll].filter((event) => event !== undefined);
}

function sayQueued({ do: name, amount, rounds }: QueuedStep): string {
  const step = say(`step.${name}`);
  if (rounds !== null) return say("time.rounds", { count: rounds });
  return amount === null ? step : say("panel.wait.amount", { step, amount });
}

/** `total` includes the steps that the service did not list. */
export const sayQueue = (steps: QueuedStep[], total: number): string =>
  sayList(steps.map(sayQueued), total - steps.length);
