import { type ActorChange, watchActors } from "../actors/changes";
import { creatureIdOf, findActor, followShapes } from "../actors/identity";
import { actorsInPlay } from "../actors/in-play";
import { stepForToggle } from "../actors/rights";
import * as settings from "../actors/settings";
import { isCreature, useManifest } from "../actors/sheet";
import { TokenMoves } from "../actors/token-moves";
import { releaseDefeated } from "../apply/defeated";
import { release } from "../apply/picture";
import { refusals } from "../apply/refusals";
import { offerTokenBars, redrawTokenBars, releaseTokenBars } from "../apply/token-bars";
import { HitCapture } from "../capture/capture";
import { Exertion } from "../capture/exertion";
import { Recorder } from "../capture/recorder";
import { watchToggles } from "../capture/toggles";
import {
  type Connected,
  isConnected,
  type ServiceClient,
  ServiceError,
  type Signature,
} from "../client/client";
import type { Pairing } from "../client/pairing";
import type { Manifest, Result } from "../client/protocol";
import { Signals } from "../client/signals";
import type { Changes, Revision, Step } from "../client/types";
import { worldActors } from "../foundry/api";
import { coalesce } from "../foundry/coalesce";
import { warn } from "../foundry/notify";
import { watchDeletions } from "../foundry/write-order";
import { ClockLog, watchClock } from "../outbox/clock-log";
import { Outbox } from "../outbox/outbox";
import type { HitData } from "../outbox/pending-hit";
import { SentSheets } from "../outbox/sent-sheets";
import type { Difference } from "../reconcile/differences";
import { Sightings } from "../reconcile/sightings";
import { gameSystem } from "../systems";
import type { Toggle } from "../systems/game-system";
import { say } from "../words";
import { GmConnection } from "./gm-connection";
import type { Writer } from "./writer";

/** Bleedout in one Foundry client, as its screens see it. Make it during `init`. */
export class Table extends Signals<{
  /** `client`, `ruleset`, `manifest`, `pendingHits`, `differences` or the writer's failures changed. */
  state: undefined;
  /** The table has made a client, at start or from a new pairing. */
  client: ServiceClient;
  /** A journal entry, once it is painted. Fires in the writer's tab alone, perhaps twice. */
  announce: Changes;
}> {
  readonly #outbox = new Outbox(() => this.#changed());
  readonly #recorder = new Recorder(this.#outbox);
  readonly #clock = new ClockLog(this.#outbox);
  readonly #sightings = new Sightings();
  readonly #moves = new TokenMoves((actor) => this.#creatureChanged(actor));
  readonly #started: Promise<void>;
  #connection: GmConnection | null = null;
  /** Emits `state` once for a whole batch of changes. */
  readonly #changed = coalesce(() => this.emit("state", undefined));

  constructor() {
    super();
    settings.registerSettings(
      () => void this.#started.then(() => this.#followSettings()),
      () => void this.#started.then(() => this.#moves.load()),
    );
    gameSystem().init?.();
    Hooks.once("setup", () => {
      const isReachable = () =>
        this.client ? this.client.connection === "online" : settings.isRelayed();
      const exertion = new Exertion(this.#recorder, this.#outbox, isReachable);
      const capture = new HitCapture(this.#recorder, exertion);
      followShapes();
      offerTokenBars();
      watchDeletions();
      watchToggles(capture, (toggle) => this.#conditionToggled(toggle));
      gameSystem().watch(capture);
      this.#followManifest();
    });
    this.#started = new Promise((resolve) => Hooks.once("ready", () => resolve(this.#start())));
  }

  /** Only a paired GM has one. Send through `command` and `revise`, which keep things in order. */
  get client(): ServiceClient | null {
    return this.#connection?.client ?? null;
  }

  /** Only the tab that holds the lease has one. */
  get writer(): Writer | null {
    return this.#connection?.writer ?? null;
  }

  /** Throws an error that says why this browser has no connection. */
  requireConnection(): GmConnection {
    if (!this.#connection) throw new Error(say(game.user.isGM ? "api.unpaired" : "api.gm_only"));
    return this.#connection;
  }

  requireOnline(): Connected {
    const { client } = this.requireConnection();
    if (!isConnected(client)) throw new ServiceError("offline");
    return client;
  }

  /** Null while Bleedout is switched off for the world. */
  get ruleset(): string | null {
    return settings.worldState().ruleset;
  }

  /** Null while Bleedout is off, and in a world to which no GM has yet connected. */
  get manifest(): Manifest | null {
    return this.client?.manifest ?? settings.storedManifest();
  }

  /** How many hits on this user's actors the service does not have yet. */
  get pendingHits(): number {
    return this.#outbox.unanswered.filter((hit) => findActor(hit.creatureId)?.isOwner).length;
  }

  /** Known in the writer's tab alone. */
  get differences(): Difference[] {
    return this.writer?.differences.list ?? [];
  }

  /** Keeps the pairing in this browser, connects, and switches Bleedout on for the world. */
  async pair(pairing: Pairing, ruleset: string): Promise<void> {
    await this.#started;
    await settings.savePairing(pairing);
    await this.#disconnect();
    if (!this.ruleset) await settings.save("world", { ...settings.SWITCHED_OFF, ruleset });
    this.#followSettings(ruleset);
  }

  /** Sends a GM's steps, after every sheet, hit and turn that came before them. */
  async command(steps: Step[], signature?: Signature): Promise<Result> {
    return this.requireConnection().sender.command(steps, signature);
  }

  async revise(revision: Revision): Promise<Result> {
    return this.requireConnection().sender.revise(revision);
  }

  /** Adds these actors' creatures where the service lacks them, and resolves to their ids. */
  async track(actors: Actor[]): Promise<string[]> {
    await this.requireConnection().sender.flush();
    const client = this.requireOnline();
    const creatures = [...new Set(actors.map(creatureIdOf))]
      .flatMap((id) => findActor(id) ?? [])
      .filter(isCreature);
    const sheets = new SentSheets(client);
    const steps = creatures
      .filter((actor) => !client.creatures.has(creatureIdOf(actor)))
      .map((actor) => sheets.trackStep(actor, this.#outbox.poolsBefore(actor)));
    if (steps.length > 0) await this.command(steps);
    return creatures.map(creatureIdOf);
  }

  /** Saves steps, without `who`, as a pending hit on an actor that this user owns. */
  save(actor: Actor, steps: Step[]): Promise<void> {
    return this.#recorder.save(actor, { steps: steps as HitData["steps"] });
  }

  /** Switches Bleedout off, forgets the pairing, and removes all that it made in the world. */
  async leave(): Promise<void> {
    await settings.savePairing(null);
    await this.#disconnect();
    await settings.save("world", settings.SWITCHED_OFF);
    // Base actors come first, so that their tokens have nothing left to inherit.
    for (const actor of worldActors()) await release(actor);
    await releaseDefeated();
    await releaseTokenBars();
    await settings.save("movedTokens", {});
    await settings.save("countsAs", []);
    await settings.save("serviceDown", false);
    await settings.save("manifest", {});
  }

  async #start(): Promise<void> {
    this.#moves.start();
    redrawTokenBars();
    if (game.user.isGM) {
      this.#outbox.authors.load();
      this.#sightings.load();
      await this.#clock.load();
    }
    this.#outbox.open(actorsInPlay());
    watchActors(this.#actorChanged.bind(this), this.#actorsDeleted.bind(this));
    watchClock(() => this.#connection?.clockChanged());
    this.#followSettings();
  }

  #followSettings(chosen?: string): void {
    const pairing = game.user.isGM && settings.storedPairing();
    if (!this.ruleset) {
      void this.#disconnect();
      this.#clock.dropAll();
      this.#sightings.keepOnly(() => false);
    } else if (pairing && !this.#connection) {
      const parts = {
        outbox: this.#outbox,
        recorder: this.#recorder,
        clock: this.#clock,
        moves: this.#moves,
        sightings: this.#sightings,
        warn: (message: string) => warn(message, { permanent: true }),
        announce: (changes: Changes) => this.emit("announce", changes),
        onChange: () => this.#followManifest(),
      };
      this.#connection = new GmConnection(parts, pairing, chosen ?? this.ruleset);
      this.emit("client", this.#connection.client);
    }
    this.#followManifest();
  }

  #followManifest(): void {
    if (this.manifest) useManifest(this.manifest);
    this.#changed();
  }

  async #disconnect(): Promise<void> {
    const closing = this.#connection?.close();
    this.#connection = null;
    await closing;
  }

  #creatureChanged(actor: Actor): void {
    this.#actorChanged(actor, { repaint: true });
    this.#actorsDeleted();
  }

  #actorsDeleted(): void {
    this.#outbox.forgetDeleted();
    this.writer?.relay.removeDeleted();
  }

  #actorChanged(actor: Actor, change: ActorChange): void {
    const accounted = this.#outbox.read(actor, change.update);
    if (accounted) this.#recorder.noteArrival(actor);
    this.#moves.actorChanged(actor, this.#outbox.on(actor).length > 0);
    this.#connection?.actorChanged(actor, change, accounted);
  }

  /** Only a click is a ruling. After anything else, the actor is painted as it was. */
  #conditionToggled(toggle: Toggle): void {
    const { actor, condition, on, userId } = toggle;
    if (!on) refusals.noteRemoval(actor, condition, userId === undefined);
    const user = game.users.get(userId ?? "");
    const step = user && stepForToggle(this.manifest, toggle, user.isGM);
    if (!step) return void this.writer?.painter.paint(creatureIdOf(actor));
    this.writer?.painter.hold(actor, condition, on);
    if (userId !== game.user.id) return;
    void this.#recorder.saveOnce(actor, { steps: [step] as HitData["steps"] }, [condition, on]);
  }
}
