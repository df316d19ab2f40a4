import { borneStamp, changesTo, readFlag, type Stamp, stampOf } from "../actors/flags";
import { creatureIdOf, findActor, findActors } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { shownFor } from "../actors/shown";
import { type Creature, isBirthright } from "../client/types";
import type { Changes } from "../foundry/api";
import { betweenDeletions, isDeleted } from "../foundry/deletions";
import { Lanes } from "../foundry/keyed-queue";
import type { Picture, Pools } from "../systems/adapter";
import type { Desk } from "../table/desk";
import { say } from "../words";

/** Makes actors match their creatures, and clears answered hits in the same write. */
export class Painter {
  readonly #lanes = new Lanes();
  readonly #held = new Map<string, Record<string, boolean>>();
  readonly #told = new Set<string>();

  constructor(
    private readonly desk: Desk,
    private readonly survives: (id: string) => number | undefined,
  ) {}

  paint(id: string): Promise<void> {
    const paint = async (actor: Actor) => {
      try {
        if (!this.desk.ended.aborted) await this.#paint(actor);
      } catch (error) {
        if (isDeleted(actor)) return;
        console.error(error);
        this.#tellOnce(say("table.writeFailed", { name: nameOf(actor), cause: String(error) }));
      }
    };
    return this.#lanes.run(id, () =>
      betweenDeletions(() => Promise.all(findActors(id).map(paint))),
    );
  }

  /** Resolves when no write is under way. */
  idle(): Promise<unknown> {
    return this.#lanes.idle();
  }

  /** Keeps a condition as a user has just clicked it, until the service has had its say. */
  hold(actor: Actor, condition: string, on: boolean): void {
    const id = creatureIdOf(actor);
    this.#held.set(id, { ...this.#held.get(id), [condition]: on });
  }

  #tellOnce(message: string): void {
    if (!this.#told.has(message)) this.desk.trouble(message);
    this.#told.add(message);
  }

  async #paint(actor: Actor): Promise<void> {
    const { adapter, client, differences, inbox } = this.desk;
    const stepsCameBack = inbox
      .on(actor)
      .some(({ answered, entry }) => answered && entry?.steps.length);
    if (stepsCameBack) this.#held.delete(creatureIdOf(actor));
    differences.examine(findActor(creatureIdOf(actor)) ?? actor);
    if (differences.has(creatureIdOf(actor))) return;
    const creature = client.creatures.get(creatureIdOf(actor));
    if (creature?.details.tracked === false) return adapter.wipe(actor);

    if (!creature || client.world.settings.paused) {
      const clearing = inbox.clearing(actor);
      if (Object.keys(clearing).length === 0) return;
      const look = stampOf(actor) ?? { conditions: [], hurt: false };
      await adapter.writeFlags(actor, {
        ...clearing,
        ...(creature && this.#stamping(actor, look)),
      });
      return;
    }
    const missing = await adapter.paint(actor, this.#picture(actor, creature));
    for (const id of isDeleted(actor) ? [] : missing) {
      const condition = say(`condition.${id}`);
      this.#tellOnce(say("table.wontStick", { name: nameOf(actor), condition }));
    }
  }

  #picture(actor: Actor, creature: Creature): Picture {
    const { adapter, client, inbox, recorder, roster } = this.desk;
    const { view, details } = creature;
    const present = findActor(creature.id) ?? actor;
    const sheetIsAhead = details.prompt || recorder.isAhead(actor) || !roster.isCurrent(present);
    // A shape's temporary hit points may end with it, so the form that it left keeps its own.
    const temp = actor === present ? view.temp_hp : (adapter.readPools(actor)?.temp ?? 0);
    const pools = sheetIsAhead ? undefined : { hp: view.hp, temp };
    const { conditions } = view;
    const hurt = details.status.severity > 0 || conditions.length > 0;
    const shown = shownFor(creature, client.world.round_seconds, this.survives(creature.id));
    const held = this.#held.get(creatureIdOf(actor)) ?? {};
    return {
      pools,
      conditions: [...new Set([...conditions, ...Object.keys(held)])].filter(
        (it) => held[it] ?? true,
      ),
      wound: isBirthright(view) ? view.wound : null,
      penalty: isBirthright(view) ? view.penalty : 0,
      extra: {
        ...inbox.clearing(actor),
        ...this.#stamping(actor, { conditions, hurt }, pools),
        ...changesTo("flags.bleedout.shown", readFlag(actor, "shown") ?? null, shown),
      },
    };
  }

  /** A stamp changes only with what everyone can see, so that it gives no hidden roll away. */
  #stamping(
    actor: Actor,
    { conditions, hurt }: Pick<Stamp, "conditions" | "hurt">,
    written?: Picture["pools"],
  ): Changes {
    const { adapter, client, inbox } = this.desk;
    const sheet = adapter.readPools(actor) ?? { hp: 0, temp: 0, max: 0 };
    const clearsHits = inbox.on(actor).some(({ answered }) => answered);
    const pools: Pools = written
      ? { hp: adapter.shownHp(actor, written.hp), temp: written.temp, max: sheet.max }
      : ((clearsHits ? null : stampOf(actor)?.pools) ?? sheet);
    const { instance, ruleset } = client.world;
    const stamp = (seq: number) =>
      JSON.stringify({
        actor: creatureIdOf(actor),
        instance,
        ruleset,
        seq,
        pools,
        conditions,
        hurt,
      });

    const borne = borneStamp(actor);
    const isNeedless = borne
      ? borne.seq <= client.seq && stamp(borne.seq) === JSON.stringify(borne)
      : !hurt && pools.hp === sheet.hp && pools.temp === sheet.temp;
    return isNeedless && !clearsHits ? {} : { "flags.bleedout.stamp": stamp(client.seq) };
  }
}
