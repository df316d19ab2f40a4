/** What chat reads back from the service's journal. */
import { type Connected, ServiceError } from "../client/client";
import type { Entry, History, HistoryEntry } from "../client/protocol";
import { messageId } from "./messages";
import { isWait, type Outcome } from "./news";

const PAGE = 20;

/** `first` is the action's first entry. Its time is in the id because a restored backup reuses a `seq`. */
export function cardId(client: Connected, first: Entry, isNote = false): string {
  const action = [client.world.instance, first.action, first.at];
  return messageId(...action, ...(isNote ? ["note"] : []));
}

/** One action as the journal has it now, with the names and words to tell it in. */
export async function fetchAction(client: Connected, action: number) {
  const page = await client.ask({ type: "history", before: action + 1, limit: 1 });
  return { ...page, entry: page.entries.find((entry) => entry.action === action) };
}

/** Also finds an action that History leaves out, since nothing happens in it any more. */
export async function firstEntry(client: Connected, action: number): Promise<Entry | null> {
  try {
    return (await client.ask({ type: "outcome", seq: action })).entry;
  } catch (error) {
    // The action is in data that has been replaced, or was made under another ruleset.
    if (error instanceof ServiceError && error.code === "invalid") return null;
    throw error;
  }
}

/** What an action did as the journal has it now. It cannot say who the healers were. */
export async function outcomesOf(client: Connected, entry: HistoryEntry): Promise<Outcome[]> {
  if (entry.undone) return [];
  const { before, after } = await client.ask({ type: "outcome", seq: entry.action });
  return [...Map.groupBy(entry.events, ({ who }) => who)].flatMap(([who, events]) => {
    const view = after[who];
    if (!view) return [];
    return {
      manifest: client.manifest,
      who,
      player: client.creatures.get(who)?.details.player ?? false,
      waiting: events.slice(-1).some(isWait),
      resumed: false,
      before: before[who],
      after: view,
      events,
      healerIsPlayer: false,
    };
  });
}

/** Newest first, a page at a time. */
async function* actionsBefore(client: Connected, before: number, who?: string) {
  for (let next: number | undefined = before; next !== undefined; ) {
    const page: History = await client.ask({ type: "history", who, before: next, limit: PAGE });
    yield* page.entries;
    next = page.more ? page.entries.at(-1)?.action : undefined;
  }
}

/** The action that had been waiting for this answer about a creature. */
export async function actionThatAsked(client: Connected, answer: Entry, who: string) {
  for await (const entry of actionsBefore(client, answer.action, who)) {
    const asked = entry.events.findLast((it) => it.who === who && it.kind.startsWith("awaits_"));
    // One answer may let a later step ask. A prompt's id starts with the `seq` of its own step.
    if (asked && !entry.undone)
      return firstEntry(client, Number.parseInt(String(asked.facts.prompt), 10));
  }
  return null;
}

/** The action that a revision changes. An undo of another revision is followed to its action. */
export async function actionRevised(
  client: Connected,
  target: number,
): Promise<HistoryEntry | undefined> {
  const { entry } = await fetchAction(client, target);
  return entry?.target ? actionRevised(client, entry.target) : entry;
}

/** The earliest action that any revision made after `seq` changes, or Infinity. */
export async function earliestRevisedSince(client: Connected, seq: number): Promise<number> {
  let earliest = Number.POSITIVE_INFINITY;
  for await (const { action, target } of actionsBefore(client, client.seq + 1)) {
    if (action <= seq) break;
    const revised = target === null ? undefined : await actionRevised(client, target);
    if (revised) earliest = Math.min(earliest, revised.action);
  }
  return earliest;
}
