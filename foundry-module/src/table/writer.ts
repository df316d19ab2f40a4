import type { ActorChange } from "../actors/changes";
import { readCounts, setsMappedCount } from "../actors/counts";
import { anyStampOf } from "../actors/flags";
import { creatureIdOf, findActor, findActors } from "../actors/identity";
import { actorsInPlay, inheritorsOf, nameOf } from "../actors/in-play";
import { save, worldState } from "../actors/settings";
import { hasFromOthers, isCreature, isTracked, readPools } from "../actors/sheet";
import type { TokenMoves } from "../actors/token-moves";
import { Painter } from "../apply/painter";
import type { Details, LandedBlow } from "../client/protocol";
import { KeyedQueue } from "../foundry/keyed-queue";
import { combatantsAt, readClock } from "../outbox/clock-reading";
import type { PendingHit } from "../outbox/pending-hit";
import { CARRIED_OVER, Relay } from "../outbox/relay";
import type { Answer } from "../outbox/sender";
import type { WriterContext } from "../outbox/writer-context";
import type { Differences } from "../reconcile/differences";
import { keepSheet } from "../reconcile/keep-sheet";
import { countsOfView, differingCounts } from "../sheets/counts";
import { statusOf } from "../sheets/statuses";
import { gameSystem } from "../systems";
import { say } from "../words";

/** The work of the one tab that holds the lease. Each lease gets a new writer. */
export class Writer {
  readonly painter: Painter;
  readonly relay: Relay;
  readonly #queue = new KeyedQueue();
  readonly #marks = new Map<string, string>();
  readonly #leftOut = new Set(worldState().leftOut);
  #combatants = new Set<string>();
  #calendar: number | null = null;
  #settings = "";

  constructor(
    private readonly context: WriterContext,
    readonly differences: Differences,
    private readonly moves: TokenMoves,
  ) {
    this.painter = new Painter(context, differences);
    this.relay = new Relay(context, (id) => differences.has(id));
  }

  /** Catches up with all that happened, at the table or in the service, before this lease. */
  start(): void {
    const { client, clock, outbox, sender } = this.context;
    sender.backlog = this.relay;
    outbox.forgetAnswers();
    for (const actor of actorsInPlay()) this.actorChanged(actor, {});
    this.relay.removeDeleted();
    clock.note();
    this.clockChanged();
    void this.#queue.run("manifest", () => save("manifest", client.manifest));
    void this.#keepReturnedSheets([...client.creatures.keys()]);
    this.#publish();
    void this.painter.show(this.#followWorld());
  }

  /** Shows the service's answer at the table. Resolves when that is done. */
  async apply({ creatureIds, changes, repeat }: Answer): Promise<void> {
    const { creatures = {}, removed = [], blows = [], world } = changes ?? {};
    const changed = Object.keys(creatures);
    if (!repeat) for (const blow of blows) this.#afterBlow(blow);
    if (changes) this.painter.lostActions.note(this.context.client.manifest, changes);
    this.#passOnMarks(changed);
    const due = new Set([...creatureIds, ...changed, ...(world ? this.#followWorld() : [])]);
    this.#publish();
    await Promise.all([
      this.#keepReturnedSheets(changed),
      this.painter.show([...due]),
      ...removed.map((id) => this.#removed(id)),
    ]);
  }

  actorChanged(changed: Actor, change: ActorChange): void {
    const { client, sender, sheets } = this.context;
    sender.wake();
    const id = creatureIdOf(changed);
    const actor = findActor(id);
    if (!actor || !isCreature(actor) || this.moves.isUndecided(changed)) return;
    this.differences.examine(actor);
    const details = client.creatures.get(id)?.details;
    // A copy of a wounded actor shows wounds that are not its own, until it is painted as itself.
    const isWanted = details?.tracked ?? (actor.hasPlayerOwner || anyStampOf(actor)?.hurt);
    // Ability damage that we write changes the scores, and with Constitution the hit points.
    const isNews = !change.ours || setsMappedCount(actor, change.update?.changes);
    const isDue = (isWanted && isNews) || sheets.inheritsNewMarks(actor);
    if (isDue && readPools(actor)) this.relay.track(actor);
    if (details?.tracked && change.repaint && !change.ours) void this.painter.paint(id);
    if (details?.tracked && details.status.at_risk && hasFromOthers(actor, statusOf("dead"))) {
      this.painter.warnOnce(say("table.markedDead", { name: nameOf(actor) }));
    }
  }

  clockChanged(): void {
    const { client, sender } = this.context;
    const combatants = new Set(combatantsAt(readClock()));
    const joined = [...combatants].filter((id) => !this.#combatants.has(id));
    this.#combatants = combatants;
    for (const actor of joined.map(findActor)) {
      if (actor && isTracked(actor) && readPools(actor)) this.relay.track(actor);
    }
    void this.painter.markDefeated(joined.filter((id) => client.creatures.has(id)));
    sender.wake();
  }

  /** The hits that the service failed on. */
  get failures(): PendingHit[] {
    return this.context.outbox.unanswered.filter(({ failure }) => failure !== null);
  }

  /** After `discard`, the actor goes back to what the service holds. */
  resolveFailure(hit: PendingHit, choice: "retry" | "discard"): void {
    const { outbox, sender } = this.context;
    if (!this.failures.includes(hit)) return;
    outbox.mark(hit, { failure: null, answered: choice === "discard" });
    if (hit.answered) {
      // The sheet still shows that hit, and the GM has just said which side is right.
      this.differences.close(hit.creatureId);
      void this.painter.paint(hit.creatureId);
    }
    sender.wake();
  }

  async settle(ids: string[], keep: "sheet" | "service"): Promise<void> {
    const { client, outbox } = this.context;
    for (const id of ids.filter((it) => this.differences.has(it))) {
      const actor = findActor(id);
      if (!actor) continue;
      if (keep === "sheet") await keepSheet(actor, this.context);
      else if (!client.creatures.has(id) && !outbox.hasUnanswered(actor)) {
        await this.painter.wipe(id);
      }
      this.differences.close(id);
      this.actorChanged(actor, {});
    }
    await this.painter.show(ids);
  }

  /** Resolves when no write is under way. */
  idle(): Promise<unknown> {
    return Promise.all([this.painter.idle(), this.#queue.idle()]);
  }

  /** The game system has already followed up a blow that it dealt itself. */
  #afterBlow({ who, amount, receipt }: LandedBlow): void {
    const actor = findActor(who);
    const hit = actor && this.context.outbox.on(actor).find((it) => it.receipt === receipt);
    const isFollowedUp =
      hit?.data?.happenings.length || hit?.data?.shape || receipt?.endsWith(CARRIED_OVER);
    if (actor && !isFollowedUp) void gameSystem().afterBlow?.(actor, amount);
  }

  /** Unlinked tokens inherit the GM's marks on their sidebar actor. */
  #passOnMarks(ids: string[]): void {
    for (const id of ids) {
      const marks = JSON.stringify(this.context.client.creatures.get(id)?.details.marks);
      if (this.#marks.get(id) === marks) continue;
      this.#marks.set(id, marks);
      for (const inheritor of findActors(id).flatMap(inheritorsOf))
        this.actorChanged(inheritor, {});
    }
  }

  /** When the GM tracks a left-out creature again, its sheet is right and its record is stale. */
  async #keepReturnedSheets(ids: string[]): Promise<void> {
    const back: string[] = [];
    for (const id of ids) {
      if (this.context.client.creatures.get(id)?.details.tracked === false) this.#leftOut.add(id);
      else if (this.#leftOut.delete(id)) back.push(id);
    }
    for (const id of back) {
      const [actor, creature] = [findActor(id), this.context.client.creatures.get(id)];
      if (!actor || !creature) continue;
      this.differences.examine(actor);
      const counts =
        !this.differences.has(id) &&
        differingCounts(readCounts(actor), countsOfView(creature.view));
      if (counts) void this.context.recordCounts(actor, counts);
    }
    if (back.length > 0) await this.settle(back, "sheet");
  }

  async #removed(id: string): Promise<void> {
    const actor = findActor(id);
    const wasDeleted = this.relay.confirmRemoval(id);
    if (this.context.client.creatures.has(id)) return;
    // Its token came back while the service was being told that it had gone.
    if (actor && wasDeleted) return this.relay.track(actor);
    if (actor) await Promise.all([this.painter.wipe(id), this.painter.markDefeated([id])]);
    this.differences.doubt(id);
  }

  /** Returns the creatures that may look different under the world's new settings. */
  #followWorld(): string[] {
    const { client } = this.context;
    const { calendar, settings } = client.world;
    if (calendar !== null && calendar !== this.#calendar) this.#advanceCalendar(calendar);
    this.#calendar = calendar;
    const before = this.#settings;
    this.#settings = JSON.stringify(settings);
    return before === this.#settings ? [] : [...client.creatures.keys()];
  }

  #advanceCalendar(calendar: number): void {
    const { client, ended } = this.context;
    void this.#queue.run("calendar", async () => {
      const seconds = (client.world.calendar ?? calendar) - game.time.worldTime;
      if (seconds > 0 && !ended.aborted) await game.time.advance(seconds);
    });
  }

  /** Saves what every client must know with no GM online. */
  #publish(): void {
    const { client, ended } = this.context;
    void this.#queue.run("world", async () => {
      if (ended.aborted) return;
      const { ruleset, settings, system_rules: systemRules } = client.world;
      const idsWhere = (holds: (details: Details) => boolean) =>
        [...client.creatures.values()].filter(({ details }) => holds(details)).map(({ id }) => id);
      const leftOut = idsWhere(({ tracked }) => !tracked);
      const keptIn = idsWhere(({ tracked, inherited }) => tracked && inherited.tracked === false);
      const [{ paused }, injuries] = [settings, !!client.world.options.injuries];
      await save("world", { ruleset, paused, leftOut, keptIn, systemRules, injuries });
    });
  }
}
