/**
 * Keeps our writes off documents that are being deleted or changed. Showing a creature takes
 * several writes, and a game system adds its own, any of which Foundry's server would then refuse.
 */
import { isOurs, listen, wrap } from "./api";

type Lineage = { parent: Lineage | null };

const writes = new Set<Promise<unknown>>();
const deletions = new Set<Promise<unknown>>();
const deleted = new WeakSet<object>();
const actorWrites = new Map<string, Set<Promise<unknown>>>();

/** For each write under way, the ids of the documents that have been deleted since it began. */
const deletedDuring = new Set<string[]>();

/**
 * Starts `write` when this client is deleting nothing, and holds its next deletion until it ends.
 * Another browser's cannot be held. If one gets the write refused, it is made anew for what is left.
 */
export async function betweenDeletions(write: () => Promise<unknown>): Promise<void> {
  while (deletions.size > 0) await Promise.allSettled(deletions);
  const ids: string[] = [];
  deletedDuring.add(ids);
  try {
    return void (await keepIn(writes, write()));
  } catch (error) {
    if (!saysIsGone(error, ids)) throw error;
  } finally {
    deletedDuring.delete(ids);
  }
  return betweenDeletions(write);
}

/** Whether Foundry's error is for a document that was deleted during a write of ours. */
export function isOvertaken(error: unknown): boolean {
  return saysIsGone(error, [...deletedDuring].flat());
}

function saysIsGone(error: unknown, ids: string[]): boolean {
  const text = String(error);
  return text.includes("does not exist") && ids.some((id) => text.includes(id));
}

/**
 * Starts `write` when no other is under way on this actor, which may meanwhile have become another
 * creature. An unlinked token inherits its sidebar actor's effects and items, and has its id, so
 * those two take turns as well. Tokens do not wait for each other.
 */
export async function inTurn({ uuid, id, isToken }: Actor, write: () => Promise<unknown>) {
  const [own, related] = [writesTo(uuid), writesTo(`${id} ${!isToken}`)];
  while (own.size + related.size > 0) await Promise.allSettled([...own, ...related]);
  await keepIn(own, keepIn(writesTo(`${id} ${isToken}`), write()));
}

function writesTo(key: string): Set<Promise<unknown>> {
  const found = actorWrites.get(key) ?? new Set();
  actorWrites.set(key, found);
  return found;
}

/** Whether this document has been deleted, by itself or with its token or scene. */
export function isDeleted(document: Lineage | null): boolean {
  return document !== null && (deleted.has(document) || isDeleted(document.parent));
}

export function watchDeletions(): void {
  for (const type of ["Actor", "Token", "Scene", "Combat", "Combatant"] as const) {
    wrap(CONFIG[type].documentClass, "deleteDocuments", (_class, original, ...args) => {
      const deletion = Promise.allSettled(writes).then(() => original(...args));
      return keepIn(deletions, deletion);
    });
    listen(`delete${type}`, noteDeletion);
  }
  // These are not held back: a game system may delete one as part of a write of ours.
  for (const type of ["ActiveEffect", "Item"] as const) {
    wrap(CONFIG[type].documentClass, "deleteDocuments", (_class, original, ...args) =>
      isOurs(args[1] ?? {}) ? original(...args) : keepIn(deletions, original(...args)),
    );
    listen(`delete${type}`, noteDeletion);
  }
  // Foundry shows its server's refusal before the writer can catch it, and no option stops that.
  Hooks.once("ready", () =>
    wrap<unknown, [unknown]>(ui.notifications ?? {}, "error", (_self, original, ...args) =>
      isOvertaken(args[0]) ? undefined : original(...args),
    ),
  );
}

function noteDeletion(document: { id: string }): void {
  deleted.add(document);
  for (const ids of deletedDuring) ids.push(document.id);
}

function keepIn<Result>(set: Set<Promise<unknown>>, work: Promise<Result>): Promise<Result> {
  set.add(work);
  return work.finally(() => set.delete(work));
}
