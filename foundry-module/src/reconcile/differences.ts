import { type Stamp, stampOf } from "../actors/flags";
import { creatureIdOf, findActor } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { readPools, shownHp } from "../actors/sheet";
import { shownView } from "../actors/shown";
import type { Connected } from "../client/client";
import type { Creature } from "../client/types";
import type { Outbox } from "../outbox/outbox";
import { unexplained } from "../sheets/happenings";
import type { Pools } from "../sheets/pools";
import type { Sighting, Sightings } from "./sightings";

/** An actor whose sheet and creature disagree for no reason that we know. It is not written to. */
export interface Difference {
  id: string;
  name: string;
  sheet: Pools;
  /** Null when the service does not know an actor that we have painted. */
  service: Pools | null;
}

/** Whether this browser has followed an actor, has never seen it, or has seen a later stamp on it. */
type Trust = "familiar" | "unknown" | "doubted";

/** No stamp is as late as this, so the actor stays in doubt through reloads until it gets a new one. */
const IN_DOUBT = Number.MAX_SAFE_INTEGER;

/**
 * Examines each actor before its first write under a lease, to tell a table that is merely behind
 * from one that was copied or restored.
 */
export class Differences {
  readonly #examined = new Set<string>();
  readonly #open = new Set<string>();

  constructor(
    private readonly outbox: Outbox,
    private readonly client: Connected,
    private readonly sightings: Sightings,
    private readonly onChange: () => void,
  ) {}

  get list(): Difference[] {
    return [...this.#open].flatMap((id) => {
      const actor = findActor(id);
      const sheet = actor && this.outbox.poolsBefore(actor);
      if (!actor || !sheet) return [];
      const view = this.client.creatures.get(id)?.view;
      const service = view ? { hp: view.hp, temp: view.temp_hp, max: view.max_hp } : null;
      return [{ id, name: nameOf(actor), sheet, service }];
    });
  }

  has(id: string): boolean {
    return this.#open.has(id);
  }

  examine(actor: Actor): void {
    const id = creatureIdOf(actor);
    const creature = this.client.creatures.get(id);
    if (creature?.details.tracked === false) {
      this.#examined.delete(id);
      if (this.#open.delete(id)) this.onChange();
      return;
    }
    const stamp = stampOf(actor);
    const trust = this.#trust(id, stamp);
    const wasHurt = stamp?.hurt === true && stamp.ruleset === this.client.world.ruleset;
    // The service may have removed this creature. It is examined once it is back.
    if (!creature && (wasHurt ? trust === "familiar" : !stamp && trust === "doubted")) return;

    const sheet = !this.#examined.has(id) && this.outbox.poolsBefore(actor);
    this.#examined.add(id);
    if (sheet && (creature ? this.#differs(actor, sheet, creature, trust) : wasHurt)) {
      this.#open.add(id);
      this.#sight(id, IN_DOUBT);
      this.onChange();
    } else if (creature && trust !== "familiar" && !this.has(id)) this.#sight(id, stamp?.seq ?? 0);
  }

  /** For a creature that was removed, whose sheet may change freely from now on. */
  doubt(id: string): void {
    this.#examined.delete(id);
    if (findActor(id)) this.#sight(id, IN_DOUBT);
  }

  close(id: string): void {
    this.#open.delete(id);
    this.#examined.add(id);
    this.#sight(id, 0);
    this.onChange();
  }

  #sight(id: string, seq: number): void {
    const { instance, ruleset } = this.client.world;
    this.sightings.set(id, { instance, ruleset, seq });
  }

  #trust(id: string, stamp: Stamp | null): Trust {
    const { world, seq } = this.client;
    const isThisWorld = ({ instance, ruleset }: Sighting) =>
      instance === world.instance && ruleset === world.ruleset;
    if (stamp && (!isThisWorld(stamp) || stamp.seq > seq)) return "doubted";
    const sighting = this.sightings.get(id);
    if (!sighting || !isThisWorld(sighting)) return "unknown";
    return sighting.seq > (stamp?.seq ?? 0) ? "doubted" : "familiar";
  }

  #differs(actor: Actor, sheet: Pools, creature: Creature, trust: Trust): boolean {
    const { view, details } = creature;
    const stamp = stampOf(actor);
    const hp = shownHp(actor, view.hp);
    const record = { hp, temp: view.temp_hp, max: view.max_hp };
    if (trust === "doubted") {
      const otherRules = stamp && stamp.ruleset !== this.client.world.ruleset;
      return !matches(record, sheet) || !(otherRules || showsConditions(actor, creature));
    }
    const hits = this.outbox.on(actor).flatMap(({ data }) => data ?? []);
    // A hit dealt while our last write was on its way started from hit points that we had replaced.
    const crossed = hits.some(({ stampSeq }) => stampSeq !== (stamp?.seq ?? null));
    if (details.prompt || crossed) return false;
    // The pools that we last wrote, or that the service holds, may be from before any pending hit.
    const befores = hits.map(({ before }) => before);
    const stages = [...befores, readPools(actor)].filter((pools) => !!pools);
    const passedThrough = (pools: Pools) => stages.some((stage) => matches(pools, stage));
    const isMerelyBehind =
      (trust === "familiar" || befores.length > 0) &&
      passedThrough(stamp?.pools ?? { ...sheet, hp: sheet.max });
    return !passedThrough(record) && !isMerelyBehind;
  }
}

/** A sheet with no temporary hit points may have no place for them. */
function matches(expected: Pools, sheet: Pools): boolean {
  return unexplained(expected, sheet) === 0 && [0, expected.temp].includes(sheet.temp);
}

export function showsConditions(actor: Actor, creature: Creature): boolean {
  return String(stampOf(actor)?.conditions ?? []) === String(shownView(creature).conditions);
}
