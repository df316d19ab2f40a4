import { creatureIdOf, findActor, isActorId, isInWorld } from "../actors/identity";
import { nameOf, wireName } from "../actors/in-play";
import type { TrackStep } from "../client/protocol";
import type { Desk } from "../table/desk";
import { say } from "../words";
import { type ClockNote, mayOwe } from "./clock-log";
import { believe, type Moment, presentMoment } from "./clock-reading";
import type { Letter } from "./outbox";
import type { Entry } from "./pending-hit";
import { needsGm } from "./rights";
import { Courier, type Envelope, type Parcel } from "./sender";
import { stepsOf } from "./steps";

/** With an entry's own limits, this keeps a command within the service's. */
const BATCH = 100;

/** Tells the service of sheets, hits and turns in the order in which they came, one command at a time. */
export class Relay {
  readonly #courier: Courier;
  readonly #toTrack = new Set<string>();
  readonly #toRemove = new Set<string>();
  readonly #removing = new Set<string>();
  #reported: Moment | null = null;
  #running: Promise<void> | null = null;

  constructor(
    private readonly desk: Desk,
    private readonly repaint: (id: string) => void,
  ) {
    this.#courier = new Courier(desk.client, desk.ended);
  }

  /** Adds the actor's creature, or brings its sheet up to date. */
  track(actor: Actor): void {
    this.#toTrack.add(creatureIdOf(actor));
    this.wake();
  }

  removeDeleted(): void {
    for (const id of this.desk.client.creatures.keys()) {
      if (isActorId(id) && !isInWorld(id)) this.#toRemove.add(id);
    }
    this.wake();
  }

  wake(): void {
    this.#running ??= Promise.resolve().then(() => this.#run());
  }

  /** Resolves when the service has had all that can be sent. */
  async idle(): Promise<void> {
    await this.#running;
  }

  /** Whether the relay, and not the GM, is putting this creature away. */
  isRemoving(id: string): boolean {
    return this.#removing.has(id);
  }

  async #run(): Promise<void> {
    try {
      for (let job = this.#next(); job; job = this.#next()) await job;
    } finally {
      this.#running = null;
    }
  }

  #next(): Promise<void> | undefined {
    const { ended, clock, inbox, differences } = this.desk;
    if (ended.aborted) return;
    const sheets = [...this.#removals(), ...this.#sheets()];
    if (sheets.length > 0) return this.#courier.deliver(sheets);

    const note = clock.oldest;
    const earlier = note && new Set(note.after);
    const { unanswered } = inbox;
    const failed = new Set(unanswered.flatMap((it) => (it.failure === null ? [] : it.creatureId)));
    const due = unanswered.filter(
      ({ id, creatureId }) =>
        (earlier?.has(id) ?? true) && !differences.has(creatureId) && !failed.has(creatureId),
    );
    if (due[0]) return this.#relay(due[0], due, note?.moment ?? presentMoment());
    return note && this.#report(note);
  }

  #removals(): Parcel[] {
    const { creatures } = this.desk.client;
    const ids = [...this.#toRemove].slice(0, BATCH);
    for (const id of ids) this.#toRemove.delete(id);
    const parcels = ids
      .filter((id) => creatures.has(id) && !isInWorld(id))
      .map((who) => {
        this.#removing.add(who);
        return { steps: [{ do: "remove", who }], settle: () => void this.#removing.delete(who) };
      });
    return parcels.length === 0 && ids.length > 0 ? this.#removals() : parcels;
  }

  /** An actor with hits waiting has its turn after them: they bring the sheet of their own time. */
  #sheets(): Parcel[] {
    const { inbox, roster, differences } = this.desk;
    const parcels: Parcel[] = [];
    for (const id of this.#toTrack) {
      if (parcels.length === BATCH) break;
      const actor = findActor(id);
      if (actor && (differences.has(id) || this.desk.recorder.isAhead(actor))) continue;
      this.#toTrack.delete(id);
      const step = actor && roster.trackStep(actor, inbox.poolsBefore(actor));
      if (step && !roster.has(step)) parcels.push(this.#sheetParcel(step));
    }
    return parcels;
  }

  #sheetParcel(step: TrackStep, receipt?: string): Parcel {
    const settle = (cause?: string) => {
      this.desk.roster.markSent(step);
      if (cause) this.desk.trouble(say("table.sheetRefused", { name: step.name, cause }));
      this.repaint(step.who);
    };
    return { steps: [step], receipt, settle };
  }

  async #relay(first: Letter, due: Letter[], seen: Moment): Promise<void> {
    const { client } = this.desk;
    const moment = first.entry && believe(first.entry.moment, seen);
    if (moment && (!this.#reported || mayOwe(this.#reported, moment, client))) {
      this.#reported = moment;
      const steps = [{ do: "clock", ...moment, past: true }];
      await this.#courier.deliver([{ steps, settle() {} }]);
    }
    const envelope = this.#envelope(first);
    const kinship = (letter: Letter) =>
      JSON.stringify([this.#envelope(letter), letter.entry?.moment]);
    const kin = kinship(first);
    const stranger = due.findIndex((letter) => kinship(letter) !== kin);
    const batch = due.slice(0, Math.min(stranger < 0 ? due.length : stranger, BATCH));
    await this.#courier.deliver(
      batch.flatMap((letter) => this.#parcels(letter)),
      envelope,
    );
  }

  /** Only Foundry's word makes an entry a GM's. A player's claim is good enough for a name. */
  #envelope(letter: Letter): Envelope {
    const sender = this.desk.inbox.senderOf(letter);
    const claimed = game.users.get(letter.entry?.user ?? "");
    const mayBeTrue =
      claimed &&
      !claimed.isGM &&
      findActor(letter.creatureId)?.testUserPermission(claimed, "OWNER");
    const author = sender ?? (mayBeTrue ? claimed : null);
    const gmOrigin = letter.entry?.steps.length ? "gm" : "table";
    return {
      origin: sender?.isGM ? gmOrigin : "player",
      by: author && wireName(author.name),
      joins: `${author?.id}-${letter.entry?.burst}`,
    };
  }

  #parcels(letter: Letter): Parcel[] {
    const { client, inbox, differences, trouble } = this.desk;
    const { entry, receipt } = letter;
    const actor = findActor(letter.creatureId);
    const settle = (cause?: string) => {
      inbox.answer(letter);
      if (actor && cause) trouble(say("table.dropped", { name: nameOf(actor), cause }));
      this.repaint(letter.creatureId);
    };
    const drop = (cause?: string) => [{ steps: [], settle: () => settle(cause) }];
    if (!actor || client.creatures.get(creatureIdOf(actor))?.details.tracked === false)
      return drop();
    if (!entry) return drop(say("table.malformed"));
    if (needsGm(entry) && !inbox.senderOf(letter)?.isGM) return drop(say("table.needsGm"));

    const steps = stepsOf(entry, letter.creatureId, client.world.ruleset, (id) => {
      const details = client.creatures.get(id)?.details;
      const applies = details?.prompt || details?.status.steps.includes("attacked");
      return Boolean(applies) && !differences.has(id);
    });
    const sheet = steps.length > 0 ? this.#sheetFor(actor, entry, receipt) : [];
    return [...sheet, { steps, receipt, settle }].map((parcel) => ({
      ...parcel,
      fail: (cause) => inbox.setFailure(letter, cause),
      isHeldUp: () => inbox.on(actor).some(({ failure }) => failure !== null),
    }));
  }

  #sheetFor(actor: Actor, { before }: Entry, receipt: string): Parcel[] {
    const { roster, adapter } = this.desk;
    const step = roster.trackStep(actor, before);
    const isPast = before && before.max !== adapter.readPools(actor)?.max;
    if (isPast) this.#toTrack.add(creatureIdOf(actor));
    if (roster.has(step)) return [];
    // A past sheet must not come back when its hit is sent a second time.
    return [this.#sheetParcel(step, isPast ? `${receipt}-sheet` : undefined)];
  }

  #report({ id, moment, past }: ClockNote): Promise<void> {
    const settle = (cause?: string) => {
      this.#reported = moment;
      this.desk.clock.drop(id);
      if (cause) this.desk.trouble(say("table.clockRefused", { cause }));
    };
    return this.#courier.deliver([{ steps: [{ do: "clock", ...moment, past }], settle }], { id });
  }
}
