import type { ServiceClient } from "../../service/client";
import type { Entry } from "../../service/protocol";
import { messageId } from "./messages";

const ENTRIES_SEARCHED = 20;

/** `first` is the action's first entry. A restored backup uses a `seq` again, but not a time. */
export function cardId(client: ServiceClient, first: Entry): string {
  return messageId(client.world?.instance ?? "", first.action, first.at);
}

/** One action as the journal has it now, with the names of its creatures. */
export async function lookUp(client: ServiceClient, action: number) {
  const { entries, names } = await client.ask({ type: "history", before: action + 1, limit: 1 });
  return { entry: entries.find((entry) => entry.action === action), names };
}

/** The action that had been waiting for this answer about a creature. */
export async function actionAnswered(client: ServiceClient, answer: Entry, who: string) {
  const query = { type: "history", who, before: answer.action, limit: ENTRIES_SEARCHED } as const;
  const { entries } = await client.ask(query);
  return entries.find(
    ({ steps, events, undone }) =>
      !undone && !steps.includes("answer") && events.some(({ kind }) => kind.startsWith("awaits_")),
  );
}
