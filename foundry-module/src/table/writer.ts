import type { Cause } from "../actors/changes";
import { borneStamp } from "../actors/flags";
import { creatureIdOf, findActor, findActors } from "../actors/identity";
import { actorsInPlay, heirsOf } from "../actors/in-play";
import { saveManifest, saveWorldState, worldState } from "../actors/settings";
import { markDefeated } from "../apply/defeated";
import { Painter } from "../apply/painter";
import { SharedOdds } from "../apply/shared-odds";
import type { Blow } from "../client/protocol";
import type { Changes } from "../client/types";
import { betweenDeletions } from "../foundry/deletions";
import { Lanes } from "../foundry/keyed-queue";
import { combatantsAt, presentMoment } from "../outbox/clock-reading";
import { Relay } from "../outbox/relay";
import { keepSheet } from "../reconcile/keep-sheet";
import type { Desk } from "./desk";

/** The work of the one tab that holds the lease. Each lease gets a new one, which starts from scratch. */
export class Writer {
  readonly #relay: Relay;
  readonly painter: Painter;
  readonly #odds: SharedOdds;
  readonly #lanes = new Lanes();
  readonly #fateChanged = new Set<string>();
  readonly #marks = new Map<string, string>();
  #combatants = new Set<string>();
  #calendar: number | null = null;
  #settings = "";
  readonly #leftOut = new Set(worldState().leftOut);

  constructor(readonly desk: Desk) {
    this.#odds = new SharedOdds(desk.client);
    this.painter = new Painter(desk, (id) => this.#odds.of(id));
    this.#relay = new Relay(desk, (id) => void this.painter.paint(id));
  }

  catchUp(): void {
    this.desk.inbox.forgetAnswers();
    for (const actor of actorsInPlay()) this.actorChanged(actor, {});
    this.#relay.removeDeleted();
    this.desk.clock.note();
    this.clockChanged();
    void this.#welcomeBack([...this.desk.client.creatures.keys()]);
    this.#publish();
    void this.#show(this.#followWorld());
  }

  actorChanged(changed: Actor, cause: Cause): void {
    const { adapter, client, differences, moves, roster } = this.desk;
    this.#relay.wake();
    const actor = findActor(creatureIdOf(changed));
    if (!actor || !adapter.isCreature(actor) || moves.isUndecided(changed)) return;
    differences.examine(actor);
    const details = client.creatures.get(creatureIdOf(actor))?.details;
    // A copy of a wounded actor shows wounds that are not its own, until it is painted as itself.
    const isWanted = details?.tracked ?? (actor.hasPlayerOwner || borneStamp(actor)?.hurt);
    const isDue = (isWanted && !cause.ours) || roster.inheritsAnew(actor);
    if (isDue && adapter.readPools(actor)) this.#relay.track(actor);
    if (details?.tracked && cause.looks && !cause.ours)
      void this.painter.paint(creatureIdOf(actor));
  }

  actorsDeleted(): void {
    this.#relay.removeDeleted();
  }

  /** Resolves when the service has had every hit and turn that can be sent. */
  flush(): Promise<void> {
    this.#relay.wake();
    return this.#relay.idle();
  }

  clockChanged(): void {
    const { adapter, recorder, client } = this.desk;
    const combatants = new Set(combatantsAt(presentMoment()));
    const joined = [...combatants].filter((id) => !this.#combatants.has(id));
    this.#combatants = combatants;
    for (const actor of joined.map(findActor)) {
      if (actor && recorder.minds(actor) && adapter.readPools(actor)) this.#relay.track(actor);
    }
    void this.#markDefeated(joined.filter((id) => client.creatures.has(id)));
    this.#relay.wake();
  }

  /** Resolves once the table shows the changes. */
  async follow({ creatures, removed, world, blows }: Changes, repeat: boolean): Promise<void> {
    if (!repeat) for (const blow of blows) this.#afterBlow(blow);
    this.#passOnMarks(Object.keys(creatures));
    const changed = new Set([...Object.keys(creatures), ...(world ? this.#followWorld() : [])]);
    this.#publish();
    await Promise.all([
      this.#welcomeBack(Object.keys(creatures)),
      this.#show([...changed]),
      ...removed.map((id) => this.#release(id)),
    ]);
  }

  resolveFailure(receipt: string, choice: "retry" | "discard"): void {
    const { differences, inbox } = this.desk;
    const letter = inbox.unanswered.find((it) => it.receipt === receipt && it.failure !== null);
    if (!letter) return;
    inbox.setFailure(letter, null);
    if (choice === "discard") {
      inbox.answer(letter);
      // The sheet still shows that hit, and the GM has just said which side is right.
      differences.close(letter.creatureId);
      void this.painter.paint(letter.creatureId);
    }
    this.#relay.wake();
  }

  async settle(ids: string[], keep: "sheet" | "service"): Promise<void> {
    const { client, differences, inbox } = this.desk;
    for (const actor of ids.filter((id) => differences.has(id)).map(findActor)) {
      if (!actor) continue;
      if (keep === "sheet") await keepSheet(actor, this.desk);
      else if (!client.creatures.has(creatureIdOf(actor)) && !inbox.hasUnanswered(actor)) {
        await this.#wipe(creatureIdOf(actor));
      }
      differences.close(creatureIdOf(actor));
      this.actorChanged(actor, {});
    }
    await this.#show(ids);
  }

  /** Resolves when no write is under way. */
  idle(): Promise<unknown> {
    return Promise.all([this.painter.idle(), this.#lanes.idle()]);
  }

  /** A blow that the game system dealt has been through its hands already. */
  #afterBlow({ who, amount, receipt }: Blow): void {
    const { adapter, inbox } = this.desk;
    const actor = findActor(who);
    const entry = actor && inbox.on(actor).find((letter) => letter.receipt === receipt)?.entry;
    if (actor && !entry?.happenings.length) void adapter.afterBlow(actor, amount);
  }

  #passOnMarks(ids: string[]): void {
    for (const id of ids) {
      const marks = JSON.stringify(this.desk.client.creatures.get(id)?.details.marks);
      if (this.#marks.get(id) === marks) continue;
      this.#marks.set(id, marks);
      for (const heir of findActors(id).flatMap(heirsOf)) this.actorChanged(heir, {});
    }
  }

  #wipe(id: string): Promise<void> {
    return betweenDeletions(() =>
      Promise.all(findActors(id).map((it) => this.desk.adapter.wipe(it))),
    );
  }

  async #show(ids: string[]): Promise<void> {
    const paint = (id: string) => this.painter.paint(id);
    await Promise.all([...ids.map(paint), this.#markDefeated(ids)]);
    void this.#odds.refresh(ids).then((fresh) => fresh.map(paint));
  }

  #markDefeated(ids: string[]): Promise<void> {
    const { client, differences, ended } = this.desk;
    for (const id of ids) this.#fateChanged.add(id);
    return this.#lanes.run("defeated", async () => {
      const due = new Set(this.#fateChanged);
      this.#fateChanged.clear();
      if (due.size === 0 || ended.aborted || client.world.settings.paused) return;
      const isDead = (id: string) => {
        const creature = client.creatures.get(id);
        if (!due.has(id) || differences.has(id)) return undefined;
        return !!creature?.details.tracked && creature.view.conditions.includes("dead");
      };
      await betweenDeletions(() => markDefeated(isDead));
    });
  }

  /** A creature that was left out has gone its own way with the GM's consent, so its sheet is right. */
  async #welcomeBack(ids: string[]): Promise<void> {
    const { client, differences } = this.desk;
    const back: string[] = [];
    for (const id of ids) {
      if (client.creatures.get(id)?.details.tracked === false) this.#leftOut.add(id);
      else if (this.#leftOut.delete(id)) back.push(id);
    }
    for (const actor of back.map(findActor)) if (actor) differences.examine(actor);
    if (back.length > 0) await this.settle(back, "sheet");
  }

  async #release(id: string): Promise<void> {
    const { client, differences } = this.desk;
    const actor = findActor(id);
    if (client.creatures.has(id)) return;
    // Its token came back while the service was being told that it had gone.
    if (actor && this.#relay.isRemoving(id)) return this.#relay.track(actor);
    if (actor) await Promise.all([this.#wipe(id), this.#markDefeated([id])]);
    differences.doubt(id);
  }

  /** Returns the creatures that a change of settings may have given another look. */
  #followWorld(): string[] {
    const { client } = this.desk;
    const { calendar, settings } = client.world;
    if (calendar !== null && calendar !== this.#calendar) this.#advanceCalendar(calendar);
    this.#calendar = calendar;
    const before = this.#settings;
    this.#settings = JSON.stringify(settings);
    return before === this.#settings ? [] : [...client.creatures.keys()];
  }

  #advanceCalendar(calendar: number): void {
    void this.#lanes.run("calendar", async () => {
      const seconds = (this.desk.client.world.calendar ?? calendar) - game.time.worldTime;
      if (seconds > 0 && !this.desk.ended.aborted) await game.time.advance(seconds);
    });
  }

  #publish(): void {
    const { client, ended } = this.desk;
    void this.#lanes.run("world", async () => {
      if (ended.aborted) return;
      const { ruleset, settings } = client.world;
      const creatures = [...client.creatures.values()];
      const leftOut = creatures.filter(({ details }) => !details.tracked);
      const keptIn = creatures.filter(
        ({ details }) => details.tracked && details.inherited.tracked === false,
      );
      await saveManifest(client.manifest);
      await saveWorldState({
        ruleset,
        paused: settings.paused,
        leftOut: leftOut.map(({ id }) => id),
        keptIn: keptIn.map(({ id }) => id),
      });
    });
  }
}
