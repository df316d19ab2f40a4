import { changesTo, readFlag, stampOf } from "../actors/flags";
import { creatureIdAt, creatureIdOf, findActor } from "../actors/identity";
import { worldState } from "../actors/settings";
import { randomId } from "../client/random-id";
import type { Changes } from "../foundry/api";
import { claim, combatantsAt, presentMoment } from "../outbox/clock-reading";
import { INBOX, type Inbox } from "../outbox/outbox";
import type { Entry } from "../outbox/pending-hit";
import type { Happening, PoolChange, SystemAdapter, Witness } from "../systems/adapter";

/** Longer than a system pauses between the targets of one action, shorter than a GM's next click. */
const BURST_GAP_MS = 300;

/** Saves what happens to an actor in its inbox, on the client where it happens. */
export class Recorder implements Witness {
  #order = 0;
  #burst = { id: "", kind: "", actors: new Set<string>(), at: 0 };
  readonly #saving = new Set<Entry>();

  constructor(
    private readonly adapter: SystemAdapter,
    private readonly inbox: Inbox,
  ) {}

  minds(actor: Actor): boolean {
    const { ruleset, leftOut, keptIn } = worldState();
    const id = creatureIdOf(actor);
    const base = actor.token?.baseActor;
    const followsBase = base && leftOut.includes(creatureIdOf(base)) && !keptIn.includes(id);
    return (
      ruleset !== null &&
      findActor(id) !== null &&
      !leftOut.includes(id) &&
      !followsBase &&
      this.adapter.isCreature(actor)
    );
  }

  attach(actor: Actor, changes: object, change: PoolChange): void {
    if (!this.minds(actor) || change.happenings.length === 0) return;
    const entry = this.#entry(actor, change);
    foundry.utils.setProperty(changes, `${INBOX}.${randomId()}`, entry);
  }

  async record(actor: Actor, all: Happening[]): Promise<void> {
    const happenings = all
      .map((it) => (it.kind === "attacked" ? { ...it, targets: it.targets.map(creatureIdAt) } : it))
      .filter((happening) => this.#canMatter(actor, happening));
    if (happenings.length > 0) await this.save(actor, { happenings });
  }

  handOver(actor: Actor, successor: object): Changes {
    const waiting = this.inbox.on(actor).filter(({ entry }) => entry);
    const inbox = Object.fromEntries(waiting.map(({ id, entry }) => [id, entry]));
    return {
      ...changesTo(INBOX, readFlag(successor, "inbox") ?? {}, inbox),
      ...(stampOf(actor) && { "flags.bleedout.stamp": readFlag(actor, "stamp") }),
    };
  }

  /** Give an `id` where several clients may save the same thing: they then save it once. */
  async save(actor: Actor, content: Partial<Entry>, id = randomId()): Promise<void> {
    if (!this.minds(actor)) return;
    const entry = this.#entry(actor, content);
    this.#saving.add(entry);
    try {
      await this.adapter.writeFlags(actor, { [`${INBOX}.${id}`]: entry });
    } finally {
      this.#saving.delete(entry);
    }
  }

  /** Whether the actor has an entry that the service has not answered, saved yet or not. */
  isAhead(actor: Actor): boolean {
    const arrived = this.inbox.on(actor).map(({ entry }) => entry?.order);
    const underWay = [...this.#saving].some(
      (entry) => entry.actor === creatureIdOf(actor) && !arrived.includes(entry.order),
    );
    return underWay || this.inbox.hasUnanswered(actor);
  }

  /** A burst's gap runs from when its last hit landed, so that a slow server cannot split it. */
  noteArrival(actor: Actor): void {
    const isLatest = this.inbox.on(actor).some(({ entry }) => entry?.order === this.#order);
    if (isLatest) this.#burst.at = performance.now();
  }

  #entry(actor: Actor, content: Partial<Entry>): Entry {
    const seen = this.inbox.unanswered.map(({ entry }) => entry?.order ?? 0);
    this.#order = Math.max(Date.now(), Math.max(this.#order, ...seen) + 1);
    const moment = presentMoment();
    return {
      actor: creatureIdOf(actor),
      user: game.user.id,
      order: this.#order,
      burst: this.#burstOf(actor, content.happenings?.[0]?.kind ?? content.steps?.[0]?.do ?? ""),
      happenings: [],
      steps: [],
      helpless: this.adapter.isHelpless(actor),
      inCombat: combatantsAt(moment).includes(creatureIdOf(actor)),
      moment: claim(moment),
      before: this.adapter.readPools(actor),
      stampSeq: stampOf(actor)?.seq ?? null,
      ...content,
    };
  }

  #burstOf(actor: Actor, kind: string): string {
    const last = this.#burst;
    const at = performance.now();
    const goesOn =
      last.kind === kind && at - last.at < BURST_GAP_MS && !last.actors.has(creatureIdOf(actor));
    this.#burst = goesOn ? { ...last, at } : { id: randomId(), kind, actors: new Set(), at };
    this.#burst.actors.add(creatureIdOf(actor));
    return this.#burst.id;
  }

  /** Most attacks pass between the unhurt, and are not worth a write. */
  #canMatter(actor: Actor, happening: Happening): boolean {
    const mayBeHurt = (who: Actor | null) =>
      who !== null && (this.inbox.on(who).length > 0 || stampOf(who)?.hurt === true);
    if (happening.kind === "exerted") return mayBeHurt(actor);
    if (happening.kind === "attacked") return happening.targets.map(findActor).some(mayBeHurt);
    return true;
  }
}
