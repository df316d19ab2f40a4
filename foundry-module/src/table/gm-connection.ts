import type { Cause } from "../actors/changes";
import { stampOf } from "../actors/flags";
import { creatureIdOf, findActor, isInWorld } from "../actors/identity";
import { actorsInPlay, wireName } from "../actors/in-play";
import { Drift } from "../capture/drift";
import { ServiceClient } from "../client/client";
import type { Pairing } from "../client/pairing";
import type { Changes, RulesetName } from "../client/types";
import { isConnected, Roster } from "../outbox/sent-sheets";
import { Differences } from "../reconcile/differences";
import type { Sightings } from "../reconcile/sightings";
import type { Desk } from "./desk";
import { Writer } from "./writer";

export interface SeatParts
  extends Pick<Desk, "adapter" | "inbox" | "recorder" | "clock" | "moves" | "trouble"> {
  sightings: Sightings;
  announce(changes: Changes): void;
  onChange(): void;
}

/** A paired GM's tab. It watches the table at all times, and writes while it holds the lease. */
export class Seat {
  readonly client: ServiceClient;
  writer: Writer | null = null;
  readonly #drift: Drift;
  /** The stamp last seen on each creature's present actor. */
  readonly #stamps = new Map<string, string>();
  #lease = new AbortController();
  #ruleset: RulesetName;
  #announced: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly parts: SeatParts,
    pairing: Pairing,
    ruleset: RulesetName,
  ) {
    const { id: world, title } = game.world;
    const greeting = { role: "table", world, title: wireName(title), ruleset } as const;
    this.client = new ServiceClient(pairing, greeting, wireName(game.user.name));
    this.#ruleset = ruleset;
    this.#drift = new Drift(parts.adapter, parts.inbox, parts.recorder);
    for (const actor of actorsInPlay()) this.actorChanged(actor, {}, true);
    parts.clock.follow(this.client);
    parts.sightings.follow(this.client);
    this.client.on("connection", () => this.#followLease());
    this.client.on("changes", ({ changes, repeat }) => this.#follow(changes, repeat));
  }

  /** `accounted` says that an inbox entry came or went with the change. */
  actorChanged(actor: Actor, cause: Cause, accounted: boolean): void {
    const isPresent = findActor(creatureIdOf(actor)) === actor;
    const restamped = isPresent && this.#sightStamp(actor);
    const isKnown =
      this.client.creatures.has(creatureIdOf(actor)) ||
      stampOf(actor) ||
      this.parts.inbox.on(actor).length;
    if (cause.ours || accounted || restamped || !isKnown || !isPresent) this.#drift.accept(actor);
    else this.#drift.correct(actor);
    this.writer?.actorChanged(actor, cause);
  }

  clockChanged(): void {
    this.parts.clock.observe(this.client);
    this.writer?.clockChanged();
  }

  /** Resolves when no write is under way. */
  async close(): Promise<void> {
    const { writer } = this;
    this.#endLease();
    this.client.close();
    await writer?.idle();
  }

  /** Takes a first look at those of the service's creatures whose tokens were not yet in play. */
  #meet(ids: Iterable<string>): void {
    for (const id of ids) {
      const actor = !this.#stamps.has(id) && findActor(id);
      if (!actor) continue;
      this.#sightStamp(actor);
      this.#drift.accept(actor);
    }
  }

  /** Returns whether the actor's stamp changed since this tab last looked. */
  #sightStamp(actor: Actor): boolean {
    const stamp = stampOf(actor);
    const before = this.#stamps.get(creatureIdOf(actor));
    this.#stamps.set(creatureIdOf(actor), JSON.stringify(stamp));
    if (before === undefined || before === JSON.stringify(stamp)) return false;
    if (stamp) {
      const { instance, ruleset, seq } = stamp;
      this.parts.sightings.set(creatureIdOf(actor), { instance, ruleset, seq });
    } else this.parts.sightings.delete(creatureIdOf(actor));
    return true;
  }

  #endLease(): void {
    this.#lease.abort();
    this.writer = null;
  }

  #followLease(): void {
    const { client, parts } = this;
    this.#endLease();
    this.#meet(client.creatures.keys());
    if (isConnected(client) && client.lease) {
      const { adapter, inbox, sightings, onChange } = parts;
      this.#lease = new AbortController();
      this.#ruleset = client.world.ruleset;
      sightings.keepOnly(isInWorld);
      this.writer = new Writer({
        ...parts,
        client,
        roster: new Roster(adapter, client),
        differences: new Differences(adapter, inbox, client, sightings, onChange),
        ended: this.#lease.signal,
      });
      this.writer.catchUp();
    }
    parts.onChange();
  }

  #follow(changes: Changes, repeat: boolean): void {
    this.#meet(Object.keys(changes.creatures));
    if (!this.writer) return;
    // Each ruleset has its own creatures, so all that the writer knew is out of date.
    const shown =
      this.client.world?.ruleset === this.#ruleset
        ? this.writer.follow(changes, repeat)
        : this.#followLease();
    this.#announced = Promise.allSettled([this.#announced, shown]).then(() =>
      this.parts.announce(changes),
    );
  }
}
