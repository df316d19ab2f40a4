import type { Cause } from "../actors/changes";
import { isRecord, readFlag } from "../actors/flags";
import { addressesOf, creatureIdOf, findActor, findActors } from "../actors/identity";
import { type Changes, deletion } from "../foundry/api";
import { Memory } from "../foundry/memory";
import type { Pools } from "../systems/adapter";
import { type Entry, isEntryId, parseEntry } from "./pending-hit";

export const INBOX = "flags.bleedout.inbox";

/** An entry that is still in its actor's flags. */
export interface Letter {
  id: string;
  creatureId: string;
  /** With the creature's id in it, a receipt cannot be used up from another actor's inbox. */
  receipt: string;
  text: string;
  /** Null if it is malformed. */
  entry: Entry | null;
  /** The service has it, or it was dropped; the next write to the actor clears it. */
  answered: boolean;
  /** The service failed on it, in these words. It and the creature's later entries wait for the GM. */
  failure: string | null;
}

/** The inboxes of all creatures, as this client has seen them fill. */
export class Inbox {
  /** Who Foundry said wrote each entry, and what it said then. */
  readonly senders = new Memory<{ userId: string; text: string }>("senders");
  /** Oldest first. */
  #letters = new Set<Letter>();
  readonly #byCreature = new Map<string, Map<string, Letter>>();

  constructor(private readonly onChange: () => void) {}

  get unanswered(): Letter[] {
    return [...this.#letters].filter(({ answered }) => !answered);
  }

  /** Reads what came while this page was closed. */
  open(actors: Actor[]): void {
    for (const actor of actors) this.read(actor);
    const order = ({ entry }: Letter) => entry?.order ?? 0;
    this.#letters = new Set([...this.#letters].sort((a, b) => order(a) - order(b)));
    const ids = new Set([...this.#letters].map(({ id }) => id));
    this.senders.keepOnly((id) => ids.has(id));
  }

  /** Returns whether any entry came or went. */
  read(actor: Actor, update?: Cause["update"]): boolean {
    const creatureId = creatureIdOf(actor);
    const known = this.#byCreature.get(creatureId) ?? new Map<string, Letter>();
    const texts = new Map(findActors(creatureId).flatMap((each) => [...ownEntries(each)]));
    const gone = [...known.values()].filter(({ id, text }) => texts.get(id) !== text);
    for (const letter of gone) {
      this.#forget(letter);
      this.senders.delete(letter.id);
    }
    const come = [...texts].filter(([id]) => !known.has(id));
    for (const [id, text] of come) {
      const entry = isEntryId(id) ? parseEntry(text) : null;
      const receipt = `${entry?.actor}/${id}`;
      const letter = { id, creatureId, receipt, text, entry, answered: false, failure: null };
      this.#byCreature.set(creatureId, known.set(id, letter));
      this.#letters.add(letter);
      if (entry && update && id in inboxOf(update.changes)) {
        this.senders.set(id, { userId: update.userId, text });
      }
    }
    if (gone.length + come.length === 0) return false;
    this.onChange();
    return true;
  }

  /** Their senders are remembered, since a token that is moving comes back with its entries. */
  forgetDeleted(): void {
    for (const letter of this.#letters) if (!findActor(letter.creatureId)) this.#forget(letter);
    this.onChange();
  }

  answer(letter: Letter): void {
    letter.answered = true;
    this.onChange();
  }

  /** Null lets the relay try it again. */
  setFailure(letter: Letter, cause: string | null): void {
    letter.failure = cause;
    this.onChange();
  }

  /** What an earlier connection was told may be gone. Receipts make it safe to send it again. */
  forgetAnswers(): void {
    for (const letter of this.#letters) Object.assign(letter, { answered: false, failure: null });
  }

  on(actor: Actor): Letter[] {
    return [...(this.#byCreature.get(creatureIdOf(actor))?.values() ?? [])];
  }

  hasUnanswered(actor: Actor): boolean {
    return this.on(actor).some(({ answered }) => !answered);
  }

  /** The actor's pools before everything that the service does not have yet. */
  poolsBefore(actor: Actor): Pools | undefined {
    const first = this.on(actor).find(({ answered, entry }) => !answered && entry?.before);
    return first?.entry?.before ?? undefined;
  }

  /** Null unless this browser saw the entry arrive, as it reads now. */
  senderOf({ id, text }: Letter): User | null {
    const sender = this.senders.get(id);
    return (sender?.text === text && game.users.get(sender.userId)) || null;
  }

  /** Deletes the answered entries, and any that came with a copy of another actor. */
  clearing(actor: Actor): Changes {
    const letters = this.#byCreature.get(creatureIdOf(actor));
    const spent = uninheritedIds(actor).filter((id) => letters?.get(id)?.answered ?? true);
    return Object.assign({}, ...spent.map((id) => deletion(INBOX, id)));
  }

  #forget(letter: Letter): void {
    this.#letters.delete(letter);
    this.#byCreature.get(letter.creatureId)?.delete(letter.id);
  }
}

/** The well-formed entries that wait on an actor. */
export function entriesOf(actor: Actor): Entry[] {
  return [...ownEntries(actor).values()].flatMap((text) => parseEntry(text) ?? []);
}

function inboxOf(source: object): Record<string, unknown> {
  const inbox = readFlag(source, "inbox");
  return isRecord(inbox) ? inbox : {};
}

function uninheritedIds(actor: Actor): string[] {
  const inherited = inboxOf(actor.token?.baseActor ?? {});
  return Object.keys(inboxOf(actor)).filter((id) => !Object.hasOwn(inherited, id));
}

function ownEntries(actor: Actor): Map<string, string> {
  const inbox = inboxOf(actor);
  const addresses = addressesOf(actor);
  const ids = uninheritedIds(actor).filter((id) => {
    const value = inbox[id];
    return !isRecord(value) || typeof value.actor !== "string" || addresses.includes(value.actor);
  });
  return new Map(ids.map((id) => [id, JSON.stringify(inbox[id] ?? null)]));
}
