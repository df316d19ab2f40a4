import { countChanges } from "../actors/counts";
import { changesTo, readFlag, stampOf } from "../actors/flags";
import { creatureIdOf, findActor, findActors } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { readPools } from "../actors/sheet";
import { awaitedBlow, shownFor, shownView } from "../actors/shown";
import { treatmentChanges } from "../actors/treatments";
import type { Creature } from "../client/types";

import { KeyedQueue } from "../foundry/keyed-queue";
import { betweenDeletions, inTurn, isDeleted, isOvertaken } from "../foundry/write-order";
import type { WriterContext } from "../outbox/writer-context";
import type { Differences } from "../reconcile/differences";
import { conditionsFrom, shownInjury } from "../sheets/injuries";
import { sayCondition } from "../widgets/view";
import { say } from "../words";
import { countsToPaint, countsToReport } from "./counts";
import { markDefeated } from "./defeated";
import { LostActions } from "./lost-actions";
import { type Picture, poolChanges, showPicture, updateActor, wipe } from "./picture";
import { SharedOdds } from "./shared-odds";
import { stampChanges } from "./stamp";

/** Makes actors match their creatures, and clears answered hits in the same write. */
export class Painter {
  readonly lostActions = new LostActions();
  readonly #queue = new KeyedQueue();
  readonly #odds: SharedOdds;
  readonly #clicked = new Map<string, Record<string, boolean>>();
  readonly #fateChanged = new Set<string>();
  readonly #told = new Set<string>();

  constructor(
    private readonly context: WriterContext,
    private readonly differences: Differences,
  ) {
    this.#odds = new SharedOdds(context.client);
  }

  /** Shows changed creatures on their actors and in the combat tracker. Their odds follow. */
  async show(ids: string[]): Promise<void> {
    await Promise.all([...ids.map((id) => this.paint(id)), this.markDefeated(ids)]);
    void this.#odds.refresh(ids).then((fresh) => fresh.map((id) => this.paint(id)));
  }

  /** Makes one creature's actors match it. */
  paint(id: string): Promise<void> {
    const paint = async (actor: Actor) => {
      try {
        if (!this.context.ended.aborted) await this.#paint(actor);
      } catch (error) {
        if (isDeleted(actor)) return;
        if (isOvertaken(error)) throw error;
        console.error(error);
        this.warnOnce(say("table.writeFailed", { name: nameOf(actor), cause: String(error) }));
      }
    };
    return this.#queue.run(id, () => writeActors(id, paint));
  }

  markDefeated(ids: string[]): Promise<void> {
    const { client, ended } = this.context;
    for (const id of ids) this.#fateChanged.add(id);
    return this.#queue.run("combat tracker", async () => {
      const due = new Set(this.#fateChanged);
      this.#fateChanged.clear();
      if (due.size === 0 || ended.aborted || client.world.settings.paused) return;
      const isDead = (id: string) => {
        const creature = client.creatures.get(id);
        if (!due.has(id) || this.differences.has(id)) return undefined;
        return !!creature?.details.tracked && creature.view.conditions.includes("dead");
      };
      await betweenDeletions(() => markDefeated(isDead));
    });
  }

  wipe(id: string): Promise<void> {
    return writeActors(id, wipe);
  }

  /** Resolves when no write is under way. */
  idle(): Promise<unknown> {
    return this.#queue.idle();
  }

  /** Keeps a condition as a user has just clicked it, until the service has answered the click. */
  hold(actor: Actor, condition: string, on: boolean): void {
    const id = creatureIdOf(actor);
    this.#clicked.set(id, { ...this.#clicked.get(id), [condition]: on });
  }

  warnOnce(message: string): void {
    if (!this.#told.has(message)) this.context.warn(message);
    this.#told.add(message);
  }

  async #paint(actor: Actor): Promise<void> {
    const { client, outbox } = this.context;
    const id = creatureIdOf(actor);
    if (outbox.on(actor).some((hit) => hit.answered && hit.data?.steps.length)) {
      this.#clicked.delete(id);
    }
    this.differences.examine(findActor(id) ?? actor);
    if (this.differences.has(id)) return;
    const creature = client.creatures.get(id);
    if (creature?.details.tracked === false) return wipe(actor);
    const newCounts = creature && countsToReport(outbox, actor, creature);
    // The answer to that hit brings the next painting.
    if (newCounts) return this.context.recordCounts(actor, newCounts);

    if (!creature || client.world.settings.paused) return this.#paintNumbers(actor, creature);
    return this.#paintWhole(actor, creature);
  }

  /** Clears the answered hits and sets hit points and counts, but leaves the icons as they are. */
  async #paintNumbers(actor: Actor, creature: Creature | undefined): Promise<void> {
    const clearing = this.context.outbox.clearing(actor);
    const pools = creature && this.#pools(actor, creature);
    const counts = creature && countsToPaint(this.context, actor, creature);
    const numbers = { ...poolChanges(actor, pools), ...countChanges(actor, counts) };
    if (Object.keys({ ...clearing, ...numbers }).length === 0) return;
    const harm = stampOf(actor) ?? { conditions: [], hurt: false };
    const stamp = creature && stampChanges(this.context, actor, harm, { pools, counts });
    await updateActor(actor, numbers, { ...clearing, ...stamp });
  }

  async #paintWhole(actor: Actor, creature: Creature): Promise<void> {
    const picture = this.#picture(actor, creature);
    const missing = await showPicture(actor, picture);
    // An injury's condition counts in no rule, so an immunity to it is no news.
    const fromInjuries = conditionsFrom(picture.injuries ?? []);
    const unshown = missing.filter(
      (it) => shownView(creature).conditions.includes(it) || !fromInjuries.includes(it),
    );
    for (const name of isDeleted(actor) ? [] : unshown) {
      const condition = sayCondition(name);
      this.warnOnce(say("table.wontStick", { name: nameOf(actor), condition }));
    }
  }

  /** Undefined while the sheet is ahead of the service, and must be left alone. */
  #pools(actor: Actor, creature: Creature): Picture["pools"] {
    const { client, outbox, sheets } = this.context;
    const { prompt, queued } = creature.details;
    const present = findActor(creature.id) ?? actor;
    // A blow that waits for a save or for approval shows at once, as the system's own damage does.
    const showsBlow = queued === 1 && awaitedBlow(creature, client.manifest).length > 0;
    const view = prompt ? showsBlow && prompt.view : creature.view;
    if (!view || outbox.isAhead(actor) || !sheets.isCurrent(present)) return undefined;
    // A shape's temporary hit points may end with it, so the form that it left keeps its own.
    return { hp: view.hp, temp: actor === present ? view.temp_hp : (readPools(actor)?.temp ?? 0) };
  }

  #picture(actor: Actor, creature: Creature): Picture {
    const { client, outbox } = this.context;
    const { id, details } = creature;
    const view = shownView(creature);
    const { levels, modifier } = client.manifest.display;
    const pools = this.#pools(actor, creature);
    const counts = countsToPaint(this.context, actor, creature);
    const { conditions } = view;
    const isWounded = details.status.severity > 0 || conditions.length > 0;
    const hurt = isWounded || creature.injuries.length > 0;
    const onlyInjured = (hurt && !isWounded) || undefined;
    const shown = shownFor(
      creature,
      client.manifest,
      client.world.round_seconds,
      this.#odds.of(id),
    );
    const clicked = this.#clicked.get(id) ?? {};
    const candidates = new Set([...conditions, ...Object.keys(clicked)]);
    return {
      pools,
      counts,
      conditions: [...candidates].filter((condition) => clicked[condition] ?? true),
      level: levels?.levels[String(view[levels.field])]?.token,
      modifier: modifier && { ...modifier, amount: Number(view[modifier.field]) },
      injuries: creature.injuries.map((injury) => shownInjury(injury, details.player)),
      flags: {
        ...outbox.clearing(actor),
        ...stampChanges(this.context, actor, { conditions, hurt, onlyInjured }, { pools, counts }),
        ...changesTo("flags.bleedout.shown", readFlag(actor, "shown") ?? null, shown),
        ...treatmentChanges(actor, creature, client.creatures),
        ...this.lostActions.changes(id, actor),
      },
    };
  }
}

function writeActors(id: string, write: (actor: Actor) => Promise<void>): Promise<void> {
  const writeOne = (actor: Actor) => inTurn(actor, () => write(actor));
  return betweenDeletions(() => Promise.all(findActors(id).map(writeOne)));
}
