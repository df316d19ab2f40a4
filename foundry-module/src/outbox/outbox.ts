import type { ActorChange } from "../actors/changes";
import { HITS_FLAG, hitsIn, isRecord, writeFlags } from "../actors/flags";
import { addressesOf, creatureIdOf, findActor, findActors, isInWorld } from "../actors/identity";
import { readPools } from "../actors/sheet";
import { deletion, type UpdateData } from "../foundry/api";
import { Memory } from "../foundry/memory";
import type { Pools } from "../sheets/pools";
import { type HitData, type PendingHit, parseHit } from "./pending-hit";

/** The pending hits of all creatures, in the order in which this client saw them. */
export class Outbox {
  /** Who Foundry said wrote each hit, and its text at the time. */
  readonly authors = new Memory<{ userId: string; text: string }>("senders");
  #hits = new Set<PendingHit>();
  readonly #byCreature = new Map<string, Map<string, PendingHit>>();
  readonly #saving = new Set<HitData>();

  constructor(private readonly onChange: () => void) {}

  get unanswered(): PendingHit[] {
    return [...this.#hits].filter(({ answered }) => !answered);
  }

  /** Reads the hits that were saved while this page was closed. */
  open(actors: Actor[]): void {
    for (const actor of actors) this.read(actor);
    const order = ({ data }: PendingHit) => data?.order ?? 0;
    this.#hits = new Set([...this.#hits].sort((a, b) => order(a) - order(b)));
    const ids = new Set([...this.#hits].map(({ id }) => id));
    this.authors.keepOnly((id) => ids.has(id));
  }

  /** Returns whether any hit came or went. */
  read(actor: Actor, update?: ActorChange["update"]): boolean {
    const creatureId = creatureIdOf(actor);
    const known = this.#byCreature.get(creatureId) ?? new Map<string, PendingHit>();
    const texts = new Map(findActors(creatureId).flatMap((form) => ownHits(form)));
    const gone = [...known.values()].filter(({ id, text }) => texts.get(id) !== text);
    for (const hit of gone) {
      this.#forget(hit);
      this.authors.delete(hit.id);
    }
    const come = [...texts].filter(([id]) => !known.has(id));
    for (const [id, text] of come) {
      const data = parseHit(id, text);
      const receipt = `${data?.shape && !isInWorld(data.shape) ? data.shape : data?.actor}/${id}`;
      const hit = { id, creatureId, receipt, text, data, answered: false, failure: null };
      this.#byCreature.set(creatureId, known.set(id, hit));
      this.#hits.add(hit);
      if (data && update && id in hitsIn(update.changes)) {
        this.authors.set(id, { userId: update.userId, text });
      }
    }
    if (gone.length + come.length === 0) return false;
    this.onChange();
    return true;
  }

  async save(actor: Actor, id: string, data: HitData): Promise<void> {
    this.#saving.add(data);
    await writeFlags(actor, { [`${HITS_FLAG}.${id}`]: data }).finally(() =>
      this.#saving.delete(data),
    );
  }

  /** Their authors are remembered, since a token that is moving comes back with its hits. */
  forgetDeleted(): void {
    for (const hit of this.#hits) if (!findActor(hit.creatureId)) this.#forget(hit);
    this.onChange();
  }

  mark(hit: PendingHit, state: Partial<Pick<PendingHit, "answered" | "failure">>): void {
    Object.assign(hit, state);
    this.onChange();
  }

  /** The service may have lost what an earlier connection told it. Receipts make resending safe. */
  forgetAnswers(): void {
    for (const hit of this.#hits) Object.assign(hit, { answered: false, failure: null });
  }

  on(actor: Actor): PendingHit[] {
    return [...(this.#byCreature.get(creatureIdOf(actor))?.values() ?? [])];
  }

  hasUnanswered(actor: Actor): boolean {
    return this.on(actor).some(({ answered }) => !answered);
  }

  /** Like `hasUnanswered`, but also counts a hit that this client is still saving. */
  isAhead(actor: Actor): boolean {
    const arrived = this.on(actor).map(({ data }) => data?.order);
    const isSaving = [...this.#saving].some(
      (data) => data.actor === creatureIdOf(actor) && !arrived.includes(data.order),
    );
    return isSaving || this.hasUnanswered(actor);
  }

  /** The actor's pools before everything that the service does not have yet. */
  poolsBefore(actor: Actor): Pools | null {
    const first = this.on(actor).find(({ answered, data }) => !answered && data?.before);
    return first?.data?.before ?? readPools(actor);
  }

  /** Null unless this browser saw the hit arrive, and nobody has edited it since. */
  authorOf({ id, text }: PendingHit): User | null {
    const author = this.authors.get(id);
    return (author?.text === text && game.users.get(author.userId)) || null;
  }

  /** The update that deletes the answered hits, and any that came with a copy of another actor. */
  clearing(actor: Actor): UpdateData {
    const hits = this.#byCreature.get(creatureIdOf(actor));
    const spent = uninheritedIds(actor).filter((id) => hits?.get(id)?.answered ?? true);
    return Object.assign({}, ...spent.map((id) => deletion(HITS_FLAG, id)));
  }

  #forget(hit: PendingHit): void {
    this.#hits.delete(hit);
    this.#byCreature.get(hit.creatureId)?.delete(hit.id);
  }
}

/** The well-formed hits that are saved on an actor. */
export function hitsOn(actor: Actor): HitData[] {
  return hitsLeftOn(actor, addressesOf(actor)).map(([, hit]) => hit);
}

/** The same with their ids. A deleted actor no longer knows the `addresses` that it had. */
export function hitsLeftOn(actor: Actor, addresses: string[]): [id: string, hit: HitData][] {
  return ownHits(actor, addresses).flatMap(([id, text]): [string, HitData][] => {
    const hit = parseHit(id, text);
    return hit ? [[id, hit]] : [];
  });
}

function uninheritedIds(actor: Actor): string[] {
  const inherited = hitsIn(actor.token?.baseActor);
  return Object.keys(hitsIn(actor)).filter((id) => !Object.hasOwn(inherited, id));
}

function ownHits(actor: Actor, addresses = addressesOf(actor)): [id: string, text: string][] {
  const hits = hitsIn(actor);
  const ids = uninheritedIds(actor).filter((id) => {
    const value = hits[id];
    return !isRecord(value) || typeof value.actor !== "string" || addresses.includes(value.actor);
  });
  return ids.map((id) => [id, JSON.stringify(hits[id] ?? null)]);
}
