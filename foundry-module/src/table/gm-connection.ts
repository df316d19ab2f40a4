import type { ActorChange } from "../actors/changes";
import { stampOf } from "../actors/flags";
import { creatureIdOf, findActor, isInWorld } from "../actors/identity";
import { actorsInPlay, wireName } from "../actors/in-play";
import { save } from "../actors/settings";
import type { TokenMoves } from "../actors/token-moves";
import { Drift } from "../capture/drift";
import type { Recorder } from "../capture/recorder";
import { isConnected, ServiceClient } from "../client/client";
import type { Pairing } from "../client/pairing";
import type { Changes } from "../client/types";
import { type Answer, CommandSender } from "../outbox/sender";
import { SentSheets } from "../outbox/sent-sheets";
import type { WriterContext } from "../outbox/writer-context";
import { Differences } from "../reconcile/differences";
import type { Sightings } from "../reconcile/sightings";
import { Writer } from "./writer";

interface TableParts extends Pick<WriterContext, "outbox" | "clock" | "warn"> {
  recorder: Recorder;
  moves: TokenMoves;
  sightings: Sightings;
  announce(changes: Changes): void;
  onChange(): void;
}

/** A paired GM's tab. It watches the table at all times, and has a writer while it holds the lease. */
export class GmConnection {
  readonly client: ServiceClient;
  readonly sender: CommandSender;
  writer: Writer | null = null;
  readonly #drift: Drift;
  /** The stamp last seen on each creature's present actor. */
  readonly #stamps = new Map<string, string>();
  #isClosed = false;
  #lease = new AbortController();
  #announced: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly parts: TableParts,
    pairing: Pairing,
    private ruleset: string,
  ) {
    const { id: world, title } = game.world;
    const greeting = { role: "table", world, title: wireName(title), ruleset } as const;
    this.client = new ServiceClient(pairing, greeting, wireName(game.user.name));
    this.#drift = new Drift(parts.recorder);
    for (const actor of actorsInPlay()) this.actorChanged(actor, {}, true);
    parts.clock.follow(this.client);
    parts.sightings.follow(this.client);
    this.sender = new CommandSender(this.client, (answer) => this.#apply(answer));
    this.client.on("connection", () => this.#followLease());
    this.client.on("connection", () => this.#tellOfOutage());
  }

  /** `accounted` says that a pending hit came or went with the change. */
  actorChanged(actor: Actor, change: ActorChange, accounted: boolean): void {
    const id = creatureIdOf(actor);
    const isPresent = findActor(id) === actor;
    const restamped = isPresent && this.#noteStamp(actor);
    const isKnown =
      this.client.creatures.has(id) || stampOf(actor) || this.parts.outbox.on(actor).length;
    if (change.ours || accounted || restamped || !isKnown || !isPresent) this.#drift.accept(actor);
    else this.#drift.correct(actor);
    this.writer?.actorChanged(actor, change);
  }

  clockChanged(): void {
    this.parts.clock.observe(this.client);
    this.writer?.clockChanged();
  }

  /** Resolves when no write is under way. */
  async close(): Promise<void> {
    const { writer } = this;
    this.#isClosed = true;
    this.#endLease();
    this.sender.cancel();
    this.client.close();
    await writer?.idle();
  }

  #apply(answer: Answer): void {
    const { changes } = answer;
    this.#noteNewActors(Object.keys(changes?.creatures ?? {}));
    if (!this.writer) return;
    // Another GM's tab may have lost a connection that this one still has.
    this.#tellOfOutage();
    // Each ruleset has its own creatures, so after a change all that the writer knew is out of date.
    // Another manifest also means other values to read from each actor.
    const hasSameRules = this.client.world?.ruleset === this.ruleset && !changes?.manifest;
    const shown = hasSameRules ? this.writer.apply(answer) : this.#followLease();
    if (!changes) return;
    this.#announced = Promise.allSettled([this.#announced, shown]).then(() =>
      this.parts.announce(changes),
    );
  }

  /** Takes a first look at those of the service's creatures whose tokens were not yet in play. */
  #noteNewActors(ids: Iterable<string>): void {
    for (const id of ids) {
      const actor = !this.#stamps.has(id) && findActor(id);
      if (!actor) continue;
      this.#noteStamp(actor);
      this.#drift.accept(actor);
    }
  }

  /** Returns whether the actor's stamp changed since this tab last looked. */
  #noteStamp(actor: Actor): boolean {
    const id = creatureIdOf(actor);
    const stamp = stampOf(actor);
    const before = this.#stamps.get(id);
    this.#stamps.set(id, JSON.stringify(stamp));
    if (before === undefined || before === JSON.stringify(stamp)) return false;
    if (stamp) {
      const { instance, ruleset, seq } = stamp;
      this.parts.sightings.set(id, { instance, ruleset, seq });
    } else this.parts.sightings.delete(id);
    return true;
  }

  /** Players have no connection, and would hold their attacks for an answer that cannot come. */
  #tellOfOutage(): void {
    const { connection, lease } = this.client;
    const isDown = !this.#isClosed && !["online", "connecting"].includes(connection);
    if (lease || isDown) void save("serviceDown", isDown);
  }

  #endLease(): void {
    this.#lease.abort();
    this.writer = null;
  }

  #followLease(): void {
    const { client, sender } = this;
    const { outbox, clock, warn, recorder, moves, sightings, onChange } = this.parts;
    this.#endLease();
    this.#noteNewActors(client.creatures.keys());
    onChange();
    if (!isConnected(client) || !client.lease) return;
    this.#lease = new AbortController();
    this.ruleset = client.world.ruleset;
    sightings.keepOnly(isInWorld);
    const sheets = new SentSheets(client);
    const context: WriterContext = {
      client,
      sender,
      outbox,
      clock,
      sheets,
      warn,
      ended: this.#lease.signal,
      recordCounts: (actor, counts) => recorder.saveCounts(actor, counts),
    };
    this.writer = new Writer(context, new Differences(outbox, client, sightings, onChange), moves);
    this.writer.start();
  }
}
