/**
 * Keeps our writes off documents that are being deleted. Showing a creature takes several writes,
 * and a game system adds its own, any of which Foundry's server would refuse with an error message.
 */
import { listen, wrap } from "./api";

type Lineage = { parent: Lineage | null };

const writes = new Set<Promise<unknown>>();
const deletions = new Set<Promise<unknown>>();
const deleted = new WeakSet<object>();

/** Starts `write` when this client is deleting nothing, and holds its next deletion until it ends. */
export async function betweenDeletions(write: () => Promise<unknown>): Promise<void> {
  while (deletions.size > 0) await Promise.allSettled(deletions);
  await keepIn(writes, write());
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
    listen(`delete${type}`, (document: object) => void deleted.add(document));
  }
}

function keepIn<Result>(set: Set<Promise<unknown>>, work: Promise<Result>): Promise<Result> {
  set.add(work);
  return work.finally(() => set.delete(work));
}
