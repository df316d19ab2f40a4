/** What a creature waits for, and what has happened to it on the way there. */
import type { Event, QueuedStep } from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { say } from "../../words";

/** The creature as the step that waits has left it so far, which is what its token shows. */
export const pendingView = ({ view, details }: Creature): View => details.prompt?.view ?? view;

const FOLLOWS_FROM_DEATH = ["wound", "conditions", "penalty", "treated", "bleeds"];

/** As `pendingView`, but a death that waits changes only the pools: nobody is dead of it yet. */
export function pendingViewAlive(creature: Creature): View {
  if (creature.details.prompt?.kind !== "death") return pendingView(creature);
  const kept = Object.entries(creature.view).filter(([key]) => FOLLOWS_FROM_DEATH.includes(key));
  return { ...pendingView(creature), ...Object.fromEntries(kept) };
}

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

/** `total` counts those too that the service did not list. */
export function sayQueue(steps: QueuedStep[], total: number): string {
  const count = total - steps.length;
  const listed = steps.map(sayQueued).join(", ");
  return count > 0 ? `${listed} ${say("panel.and_more", { count })}` : listed;
}
