import { type Cause, watchActors } from "../actors/changes";
import { creatureIdOf, findActor, followShapes } from "../actors/identity";
import { actorsInPlay, nameOf } from "../actors/in-play";
import {
  registerSettings,
  SWITCHED_OFF,
  saveManifest,
  saveMovedTokens,
  savePairing,
  saveWorldState,
  storedManifest,
  storedPairing,
  worldState,
} from "../actors/settings";
import { TokenMoves } from "../actors/token-moves";
import { releaseDefeated } from "../apply/defeated";
import { sharedEntryId } from "../capture/drift";
import { Recorder } from "../capture/recorder";
import { type ServiceClient, ServiceError } from "../client/client";
import type { Pairing } from "../client/pairing";
import type { Manifest, RuleStep } from "../client/protocol";
import { Signals } from "../client/signals";
import type { RulesetName, Step } from "../client/types";
import { worldActors } from "../foundry/api";
import { watchDeletions } from "../foundry/deletions";
import { ClockLog, watchClock } from "../outbox/clock-log";
import { Inbox } from "../outbox/outbox";
import { stepForToggle } from "../outbox/rights";
import { isConnected, Roster } from "../outbox/sent-sheets";
import { Sightings } from "../reconcile/sightings";
import type { SystemAdapter, Toggle } from "../systems/adapter";
import { Seat } from "./gm-connection";
import type { Difference, FailedHit, Table, TableSignals } from "./table";

/** The table on one client. Make it during `init`. */
export class LiveTable extends Signals<TableSignals> implements Table {
  readonly #inbox = new Inbox(() => this.#changed());
  readonly #clock = new ClockLog(this.#inbox);
  readonly #sightings = new Sightings();
  readonly #recorder: Recorder;
  readonly #moves: TokenMoves;
  readonly #started: Promise<void>;
  #seat: Seat | null = null;
  #changeIsDue = false;

  constructor(private readonly adapter: SystemAdapter) {
    super();
    this.#recorder = new Recorder(adapter, this.#inbox);
    this.#moves = new TokenMoves(adapter, (actor) => this.#creatureChanged(actor));
    registerSettings(
      () => void this.#started.then(() => this.#followSettings()),
      () => void this.#started.then(() => this.#moves.load()),
    );
    Hooks.once("setup", () => {
      followShapes((actor) => adapter.shapeOf(actor));
      watchDeletions();
      adapter.watch(this.#recorder);
    });
    this.#started = new Promise((resolve) => Hooks.once("ready", () => resolve(this.#start())));
  }

  get client(): ServiceClient | null {
    return this.#seat?.client ?? null;
  }

  get ruleset(): RulesetName | null {
    return worldState().ruleset;
  }

  get manifest(): Manifest | null {
    return this.client?.manifest ?? storedManifest();
  }

  get paused(): boolean {
    return worldState().paused;
  }

  get waiting(): number {
    return this.#inbox.unanswered.filter(({ creatureId }) => findActor(creatureId)?.isOwner).length;
  }

  get differences(): Difference[] {
    return this.#seat?.writer?.desk.differences.list ?? [];
  }

  get failures(): FailedHit[] {
    return this.#inbox.unanswered.flatMap(({ receipt, creatureId, failure }) => {
      const actor = failure !== null && this.#seat?.writer && findActor(creatureId);
      return actor ? [{ id: receipt, name: nameOf(actor), cause: failure }] : [];
    });
  }

  minds(actor: Actor): boolean {
    return this.#recorder.minds(actor);
  }

  async pair(pairing: Pairing, ruleset: RulesetName): Promise<void> {
    await this.#started;
    await savePairing(pairing);
    await this.#unseat();
    if (!this.ruleset) await saveWorldState({ ...SWITCHED_OFF, ruleset });
    this.#followSettings(ruleset);
  }

  async track(actors: Actor[]): Promise<string[]> {
    await this.#seat?.writer?.flush();
    const { client } = this;
    if (!isConnected(client)) throw new ServiceError("offline", "");
    const creatures = [...new Set(actors.map(creatureIdOf))]
      .flatMap((id) => findActor(id) ?? [])
      .filter((actor) => this.adapter.isCreature(actor));
    const roster = new Roster(this.adapter, client);
    const steps = creatures
      .filter((actor) => !client.creatures.has(creatureIdOf(actor)))
      .map((actor) => roster.trackStep(actor, this.#inbox.poolsBefore(actor)));
    if (steps.length > 0) await client.command(steps);
    return creatures.map(creatureIdOf);
  }

  send(actor: Actor, steps: Step[]): Promise<void> {
    return this.#recorder.save(actor, { steps: steps as RuleStep[] });
  }

  retry(failure: string): void {
    this.#seat?.writer?.resolveFailure(failure, "retry");
  }

  discard(failure: string): void {
    this.#seat?.writer?.resolveFailure(failure, "discard");
  }

  async settle(ids: string[], keep: "sheet" | "service"): Promise<void> {
    await this.#seat?.writer?.settle(ids, keep);
  }

  async leave(): Promise<void> {
    await savePairing(null);
    await this.#unseat();
    await saveWorldState(SWITCHED_OFF);
    // Base actors come first, so that their tokens have nothing left to inherit.
    for (const actor of worldActors()) await this.adapter.release(actor);
    await releaseDefeated();
    await saveMovedTokens({});
    await saveManifest(null);
  }

  async #start(): Promise<void> {
    this.#moves.start();
    if (game.user.isGM) {
      this.#inbox.senders.load();
      this.#sightings.load();
      await this.#clock.load();
    }
    this.#inbox.open(actorsInPlay());
    watchActors({
      changed: (actor, cause) => this.#actorChanged(actor, cause),
      deleted: () => this.#actorsDeleted(),
    });
    watchClock(() => this.#seat?.clockChanged());
    this.adapter.onConditionToggled((toggle) => this.#conditionToggled(toggle));
    this.#followSettings();
  }

  #followSettings(chosen?: RulesetName): void {
    const pairing = game.user.isGM && storedPairing();
    if (!this.ruleset) {
      void this.#unseat();
      this.#clock.dropAll();
      this.#sightings.keepOnly(() => false);
    } else if (pairing && !this.#seat) {
      const parts = {
        adapter: this.adapter,
        inbox: this.#inbox,
        recorder: this.#recorder,
        clock: this.#clock,
        moves: this.#moves,
        sightings: this.#sightings,
        trouble: (message: string) => this.emit("trouble", message),
        announce: (changes: TableSignals["announce"]) => this.emit("announce", changes),
        onChange: () => this.#changed(),
      };
      this.#seat = new Seat(parts, pairing, chosen ?? this.ruleset);
    }
    this.#changed();
  }

  async #unseat(): Promise<void> {
    const closing = this.#seat?.close();
    this.#seat = null;
    await closing;
  }

  #creatureChanged(actor: Actor): void {
    this.#actorChanged(actor, { looks: true });
    this.#actorsDeleted();
  }

  #actorsDeleted(): void {
    this.#inbox.forgetDeleted();
    this.#seat?.writer?.actorsDeleted();
  }

  #actorChanged(actor: Actor, cause: Cause): void {
    const accounted = this.#inbox.read(actor, cause.update);
    if (accounted) this.#recorder.noteArrival(actor);
    this.#seat?.actorChanged(actor, cause, accounted);
  }

  /** Only a click is a ruling. After anything else, the actor is painted as it was. */
  #conditionToggled(toggle: Toggle): void {
    const { actor, condition, on, userId } = toggle;
    const user = game.users.get(userId ?? "");
    const step = user && stepForToggle(toggle, user.isGM);
    const painter = this.#seat?.writer?.painter;
    if (!step) return void painter?.paint(creatureIdOf(actor));
    painter?.hold(actor, condition, on);
    if (userId !== game.user.id) return;
    void this.#recorder.save(
      actor,
      { steps: [step] },
      sharedEntryId(actor, this.#inbox, condition, String(on)),
    );
  }

  /** Once for a whole batch of changes. */
  #changed(): void {
    if (this.#changeIsDue) return;
    this.#changeIsDue = true;
    queueMicrotask(() => {
      this.#changeIsDue = false;
      this.emit("state", undefined);
    });
  }
}
