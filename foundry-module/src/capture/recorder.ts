import { paintedCounts, unpaintedCounts } from "../actors/counts";
import { anyStampOf, changesTo, HITS_FLAG, hitsIn, stampOf } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { isHelpless, isTracked, readPools } from "../actors/sheet";
import { randomId } from "../client/random-id";
import type { UpdateData } from "../foundry/api";
import { claim, combatantsAt, readClock } from "../outbox/clock-reading";
import type { Outbox } from "../outbox/outbox";
import type { HitData } from "../outbox/pending-hit";
import type { Counts } from "../sheets/counts";

/** Longer than a system pauses between the targets of one action, shorter than a GM's next click. */
const BURST_GAP_MS = 300;

/** Saves what happens to an actor as a pending hit, on the client where it happens. */
export class Recorder {
  #order = 0;
  #burst = { id: "", kind: "", actors: new Set<string>(), at: Number.NEGATIVE_INFINITY };

  constructor(private readonly outbox: Outbox) {}

  /** Call before an update is sent: the hit is saved with those very `changes`. */
  attach(actor: Actor, changes: object, content: Partial<HitData>): void {
    foundry.utils.setProperty(changes, `${HITS_FLAG}.${randomId()}`, this.#data(actor, content));
  }

  /** Saves a hit in an update of its own. */
  async save(actor: Actor, content: Partial<HitData>, id = randomId()): Promise<void> {
    if (isTracked(actor)) await this.outbox.save(actor, id, this.#data(actor, content));
  }

  /** Saves a hit with nothing but counts that changed on the sheet with no update captured. */
  saveCounts(actor: Actor, counts: Counts): Promise<void> {
    return this.outbox.save(actor, randomId(), this.#data(actor, { counts }));
  }

  /** For what several tabs may save at once. The same `facts` give the same id, and so one hit. */
  saveOnce(actor: Actor, content: Partial<HitData>, facts: unknown[]): Promise<void> {
    const state = [
      (actor.token ?? actor).id,
      stampOf(actor)?.seq ?? 0,
      this.outbox.on(actor).length,
    ];
    return this.save(actor, content, [...state, ...facts].join("_").replace(/[^\w-]/g, "_"));
  }

  mayBeHurt(actor: Actor): boolean {
    const stamp = stampOf(actor);
    return this.outbox.on(actor).length > 0 || (stamp?.hurt === true && !stamp.onlyInjured);
  }

  handOver(actor: Actor, successor: object): UpdateData {
    const pending = this.outbox.on(actor).filter(({ data }) => data);
    const hits = Object.fromEntries(pending.map(({ id, text }) => [id, JSON.parse(text)]));
    const stamp = stampOf(actor);
    // The successor keeps its own counts, which are out of date but are no news.
    const counts = stamp?.counts && paintedCounts(anyStampOf(successor));
    return {
      ...changesTo(HITS_FLAG, hitsIn(successor), hits),
      ...(stamp && { "flags.bleedout.stamp": JSON.stringify({ ...stamp, counts }) }),
    };
  }

  /** A burst's gap runs from when its last hit landed, so that a slow server cannot split it. */
  noteArrival(actor: Actor): void {
    const isLatest = this.outbox.on(actor).some(({ data }) => data?.order === this.#order);
    if (isLatest) this.#burst.at = performance.now();
  }

  #data(actor: Actor, content: Partial<HitData>): HitData {
    const seen = this.outbox.unanswered.map(({ data }) => data?.order ?? 0);
    this.#order = Math.max(Date.now(), Math.max(this.#order, ...seen) + 1);
    const id = creatureIdOf(actor);
    const reading = readClock();
    const counts = this.outbox.on(actor).length === 0 && unpaintedCounts(actor);
    return {
      actor: id,
      user: game.user.id,
      order: this.#order,
      burst: this.#burstOf(id, content.happenings?.[0]?.kind ?? content.steps?.[0]?.do ?? ""),
      happenings: [],
      steps: [],
      helpless: isHelpless(actor),
      inCombat: combatantsAt(reading).includes(id),
      moment: claim(reading),
      before: readPools(actor),
      ...(counts && { counts }),
      stampSeq: stampOf(actor)?.seq ?? null,
      ...content,
    };
  }

  #burstOf(creatureId: string, kind: string): string {
    const last = this.#burst;
    const at = performance.now();
    const goesOn =
      last.kind === kind && at - last.at < BURST_GAP_MS && !last.actors.has(creatureId);
    this.#burst = goesOn ? { ...last, at } : { id: randomId(), kind, actors: new Set(), at };
    this.#burst.actors.add(creatureId);
    return this.#burst.id;
  }
}
