import { creatureIdOf, findActor, isActorId, isInWorld } from "../actors/identity";
import { nameOf, wireName } from "../actors/in-play";
import { isPlayerStep } from "../actors/rights";
import { readPools, shownHp } from "../actors/sheet";
import type { Signature } from "../client/client";
import type { ClockStep, TrackStep } from "../client/protocol";
import type { Step } from "../client/types";
import { sayError } from "../widgets/outage";
import { say } from "../words";
import { type ClockNote, mayOweTime } from "./clock-log";
import { type ClockReading, readClock, verified } from "./clock-reading";
import { reportOfUse, USE_ITEM } from "./item-uses";
import type { HitData, PendingHit } from "./pending-hit";
import { doubtAbout, rollReceipt, withoutProof } from "./player-claims";
import { withRestsCutToLength } from "./rest-length";
import type { Backlog, Batch, StepGroup } from "./sender";
import { stepsFollowing, stepsOf } from "./steps";
import type { WriterContext } from "./writer-context";

/** With a hit's own limits, this keeps a command within the service's. */
const BATCH = 100;

/** Ends the receipt of what a spent shape passes to its true form. */
export const CARRIED_OVER = "/carried-over";

/** Picks what the sender sends next: removals and sheets, then hits and turns in their order. */
export class Relay implements Backlog {
  readonly ended: AbortSignal;
  readonly #toTrack = new Set<string>();
  readonly #toRemove = new Set<string>();
  readonly #removing = new Set<string>();
  /** The receipts of the hits whose earlier counts have been sent. */
  readonly #counted = new Set<string>();
  /** The shapes that have gone, and whose true forms have taken what they carried over. */
  readonly #carried = new Set<string>();
  #reported: ClockReading | null = null;

  /** Nothing is sent for a creature that `differs`, until the GM has chosen which side is right. */
  constructor(
    private readonly context: WriterContext,
    private readonly differs: (id: string) => boolean,
  ) {
    this.ended = context.ended;
  }

  /** Adds the actor's creature, or brings its sheet up to date. */
  track(actor: Actor): void {
    this.#toTrack.add(creatureIdOf(actor));
    this.context.sender.wake();
  }

  removeDeleted(): void {
    for (const id of this.context.client.creatures.keys()) {
      if (isActorId(id) && !isInWorld(id)) this.#toRemove.add(id);
    }
    this.context.sender.wake();
  }

  /** Call once for each creature that the service removed. False if the GM asked for that. */
  confirmRemoval(id: string): boolean {
    return this.#removing.delete(id);
  }

  next(): Batch | undefined {
    const carried = this.#carriedOver();
    if (carried) return carried;
    const groups = [...this.#removals(), ...this.#sheets()];
    if (groups.length > 0) return { groups };

    const note = this.context.clock.oldest;
    const earlier = note && new Set(note.after);
    const { unanswered } = this.context.outbox;
    const failed = new Set(unanswered.flatMap((it) => (it.failure === null ? [] : it.creatureId)));
    const due = unanswered.filter(
      ({ id, creatureId }) =>
        (earlier?.has(id) ?? true) && !this.differs(creatureId) && !failed.has(creatureId),
    );
    if (!due[0]) return note && this.#clockBatch(note);
    return this.#clockBefore(due[0], note?.moment ?? readClock()) ?? this.#hitBatch(due[0], due);
  }

  /** However a shape went, and whenever, this is sent before it is removed. It can be undone alone. */
  #carriedOver(): Batch | undefined {
    const { client, outbox, sheets, warn } = this.context;
    for (const shape of this.#toRemove) {
      const owed = this.#owedBy(shape);
      if (!owed || this.differs(owed.who)) continue;
      const { who, steps } = owed;
      const actor = findActor(who);
      const sheet = actor && sheets.trackStep(actor, outbox.poolsBefore(actor));
      const answered = (cause?: string) => {
        this.#carried.add(shape);
        if (actor && cause) warn(say("table.dropped", { name: nameOf(actor), cause }));
      };
      const tracking = sheet && !client.creatures.has(who) ? [this.#sheetGroup(sheet)] : [];
      const carrying = { steps, creatureId: who, receipt: shape + CARRIED_OVER, answered };
      return { groups: [...tracking, carrying] };
    }
    return undefined;
  }

  #owedBy(shape: string): { who: string; steps: Step[] } | undefined {
    const { creatures } = this.context.client;
    const { shape_of: who, carried_over: steps } = creatures.get(shape)?.details ?? {};
    if (!who || !steps?.length || this.#carried.has(shape) || isInWorld(shape)) return undefined;
    const canTakeThem = creatures.has(who) ? isInWorld(who) : findActor(who);
    return canTakeThem
      ? { who, steps: steps.map((step) => ({ ...step, who }) as Step) }
      : undefined;
  }

  #removals(): StepGroup[] {
    const groups: StepGroup[] = [];
    for (const who of this.#toRemove) {
      if (groups.length === BATCH) break;
      if (this.#owedBy(who)) continue;
      this.#toRemove.delete(who);
      if (!this.context.client.creatures.has(who) || isInWorld(who)) continue;
      this.#removing.add(who);
      const answered = (refusal?: string) => refusal && this.#removing.delete(who);
      groups.push({ steps: [{ do: "remove", who }], answered });
    }
    return groups;
  }

  /** An actor's sheet waits for its pending hits, which bring the sheet of their own time. */
  #sheets(): StepGroup[] {
    const { outbox, sheets } = this.context;
    const groups: StepGroup[] = [];
    for (const id of this.#toTrack) {
      if (groups.length === BATCH) break;
      const actor = findActor(id);
      if (actor && (this.differs(id) || outbox.isAhead(actor))) continue;
      this.#toTrack.delete(id);
      const step = actor && sheets.trackStep(actor);
      if (step && !sheets.has(step)) groups.push(this.#sheetGroup(step));
    }
    return groups;
  }

  #sheetGroup(step: TrackStep, receipt?: string): StepGroup {
    const answered = (cause?: string) => {
      this.context.sheets.markSent(step);
      if (cause) this.context.warn(say("table.sheetRefused", { name: step.name, cause }));
    };
    return { steps: [step], creatureId: step.who, receipt, answered };
  }

  #clockBatch({ id, moment, past }: ClockNote): Batch {
    const answered = (cause?: string) => {
      this.#reported = moment;
      this.context.clock.drop(id);
      if (cause) this.context.warn(say("table.clockRefused", { cause }));
    };
    return { groups: [{ steps: [this.#clockStep(moment, past)], answered }], signature: { id } };
  }

  /** A turn that is reported late must not roll the save that its player has rolled meanwhile. */
  #clockStep(reading: ClockReading, past: boolean): ClockStep {
    const saved = this.context.outbox.unanswered.flatMap(({ data }) =>
      data?.happenings.some(({ kind }) => kind === "saved")
        ? data.moment.combats.filter(({ who }) => who === data.actor)
        : [],
    );
    const saves_follow = reading.combats.flatMap(({ id, round, turn, order }) => {
      const isThisTurn = (it: (typeof saved)[number]) =>
        it.id === id && it.round === round && it.who === order[turn ?? -1];
      return saved.find(isThisTurn)?.who ?? [];
    });
    return { do: "clock", ...reading, past, saves_follow };
  }

  /** Brings the service's clock up to when a hit landed, if it is behind. */
  #clockBefore({ data }: PendingHit, seen: ClockReading): Batch | undefined {
    const reading = data && verified(data.moment, seen);
    if (!reading) return undefined;
    if (this.#reported && !mayOweTime(this.#reported, reading, this.context.client))
      return undefined;
    this.#reported = reading;
    return { groups: [{ steps: [this.#clockStep(reading, true)] }] };
  }

  /** The first hit that is due, with those after it from the same action. */
  #hitBatch(first: PendingHit, due: PendingHit[]): Batch {
    // A receipt stops only a later command, so each roll goes in one of its own.
    const actionOf = (hit: PendingHit) =>
      hit.data && rollReceipt(hit.data)
        ? hit.receipt
        : JSON.stringify([this.#signature(hit), hit.data?.moment]);
    const action = actionOf(first);
    const end = due.findIndex((hit, index) => index === BATCH || actionOf(hit) !== action);
    const hits = due.slice(0, end < 0 ? undefined : end);
    const counts = hits.flatMap((hit) => this.#countGroups(hit));
    if (counts.length > 0) return { groups: counts, signature: { origin: "table" } };
    const groups = hits.flatMap((hit) => this.#hitGroups(hit));
    return { groups, signature: this.#signature(first) };
  }

  /** What the sheet held before a hit is an action of its own, which undoing the hit leaves alone. */
  #countGroups(hit: PendingHit): StepGroup[] {
    const { client, outbox, warn } = this.context;
    const { creatureId: who, data, receipt } = hit;
    const actor = data?.counts && !this.#counted.has(receipt) && findActor(who);
    if (!actor || !data.counts || client.creatures.get(who)?.details.tracked === false) return [];
    const answered = (cause?: string) => {
      this.#counted.add(receipt);
      if (cause) warn(say("table.dropped", { name: nameOf(actor), cause }));
    };
    const report: StepGroup = {
      steps: [{ do: "report", who, happening: { kind: "counted", counts: data.counts } }],
      receipt: `${receipt}-count`,
      answered,
      failed: (failure) => outbox.mark(hit, { failure }),
    };
    return [...this.#sheetBefore(actor, data, receipt), report];
  }

  /** A hit has a GM's rights only if Foundry named its author. Its own claim only signs the entry. */
  #signature(hit: PendingHit): Signature {
    const known = this.context.outbox.authorOf(hit);
    const named = game.users.get(hit.data?.user ?? "");
    const mayBeTrue =
      named && !named.isGM && findActor(hit.creatureId)?.testUserPermission(named, "OWNER");
    const author = known ?? (mayBeTrue ? named : null);
    const gmOrigin = hit.data?.steps.length ? "gm" : "table";
    return {
      origin: known?.isGM ? gmOrigin : "player",
      by: author && wireName(author.name),
      joins: `${author?.id}-${hit.data?.burst}`,
    };
  }

  #hitGroups(hit: PendingHit): StepGroup[] {
    const { client, outbox, warn } = this.context;
    const { creatureId, data, receipt } = hit;
    const actor = findActor(creatureId);
    const answered = (cause?: string) => {
      outbox.mark(hit, { answered: true });
      if (actor && cause) warn(say("table.dropped", { name: nameOf(actor), cause }));
    };
    const drop = (cause?: string) => [{ steps: [], creatureId, answered: () => answered(cause) }];
    if (!actor || client.creatures.get(creatureId)?.details.tracked === false) return drop();
    if (!data) return drop(say("table.malformed"));
    if (data.steps[0]?.do === USE_ITEM) {
      try {
        return this.#useGroups(hit, data, answered);
      } catch (error) {
        return drop(sayError(error));
      }
    }
    const author = outbox.authorOf(hit);
    const needsGm = data.steps.some((it) => !isPlayerStep(client.manifest, it.do) || "dice" in it);
    const doubt =
      !author?.isGM && (needsGm ? say("table.needsGm") : doubtAbout(data, actor, author));
    if (doubt) return drop(doubt);

    const hp = client.creatures.get(creatureId)?.view.hp ?? 0;
    const hiddenLoss = data.before?.hp === shownHp(actor, hp) ? data.before.hp - hp : 0;
    const sayCut = (claimed: number, given: number) =>
      warn(say("table.restCut", { name: nameOf(actor), claimed, given }));
    const allowed = author?.isGM ? data : withRestsCutToLength(data, sayCut);
    const steps = stepsOf(
      allowed,
      creatureId,
      client.manifest,
      this.#isTarget.bind(this),
      hiddenLoss,
    );
    const sheet = steps.length > 0 ? this.#sheetBefore(actor, data, receipt) : [];
    const own = { steps: steps.map(withoutProof), receipt: rollReceipt(data) ?? receipt };
    return [...sheet, { ...own, creatureId, answered }].map((group) => ({
      ...group,
      failed: (failure) => outbox.mark(hit, { failure }),
      isHeldUp: () => outbox.on(actor).some(({ failure }) => failure !== null),
    }));
  }

  /** Throws if the item does not give what is asked. The targets may be new to the service. */
  #useGroups(hit: PendingHit, data: HitData, answered: (cause?: string) => void): StepGroup[] {
    const { client, outbox, sheets } = this.context;
    const { creatureId, receipt } = hit;
    const byGm = outbox.authorOf(hit)?.isGM === true;
    const report = reportOfUse(data.steps[0], creatureId, byGm, client.manifest);
    if (report.who.some(this.differs)) throw new Error(say("item.differs"));
    const tracking = [creatureId, ...report.who]
      .flatMap((id) => (client.creatures.has(id) ? [] : (findActor(id) ?? [])))
      .map((actor) => this.#sheetGroup(sheets.trackStep(actor, outbox.poolsBefore(actor))));
    const failed = (failure: string) => outbox.mark(hit, { failure });
    return [...tracking, { steps: [report], creatureId, receipt, answered, failed }];
  }

  /** Whether being attacked can matter to a creature. */
  #isTarget(id: string): boolean {
    const { creatures, manifest } = this.context.client;
    const details = creatures.get(id)?.details;
    if (!details || this.differs(id)) return false;
    const applies = (step: string) => details.status.steps.includes(step);
    return details.prompt !== null || stepsFollowing(manifest, "attacked").some(applies);
  }

  #sheetBefore(actor: Actor, { before }: HitData, receipt: string): StepGroup[] {
    const { sheets } = this.context;
    const step = sheets.trackStep(actor, before);
    const isPast = before && before.max !== readPools(actor)?.max;
    if (isPast) this.#toTrack.add(creatureIdOf(actor));
    if (sheets.has(step)) return [];
    // The receipt stops an old sheet from being applied again if its hit is sent twice.
    return [this.#sheetGroup(step, isPast ? `${receipt}-sheet` : undefined)];
  }
}
