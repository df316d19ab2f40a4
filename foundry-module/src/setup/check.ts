/** "Check this world": tries each thing that Bleedout does, on a temporary actor, and reads it back. */

import { isProbe, PROBE_FLAGS, PROBE_ID_PREFIX, seenOn } from "../actors/probe";
import type { ServiceClient } from "../client/client";
import { randomId } from "../client/random-id";
import type { RulesetName } from "../client/types";
import { numberAt, worldActors } from "../foundry/api";
import { shownBy, WOUND_ID } from "../sheets/effects";
import { BUFF_ID } from "../sheets/modifier";
import { CONDITION_IDS } from "../sheets/statuses";
import type { Picture } from "../systems/adapter";
import { BLANK, type SharedAdapter } from "../systems/shared-adapter";
import { type Facts, say } from "../words";

const HEALER_KEYS = ["heal", "first_aid", "first_aid_ranks"];
const BLOW = 3;

export interface CheckLine {
  name: string;
  /** Null for a pass. */
  cause: string | null;
}

export function outcomeOf({ cause }: CheckLine): "passed" | "failed" {
  return cause === null ? "passed" : "failed";
}

function expect(holds: unknown, cause: string, facts?: Facts): asserts holds {
  if (!holds) throw new Error(say(`system.cause.${cause}`, facts));
}

export class WorldCheck {
  readonly lines: CheckLine[] = [];
  readonly #ruleset: RulesetName;

  constructor(
    private readonly adapter: SharedAdapter,
    private readonly client: ServiceClient | null,
    private readonly onLine: () => void,
  ) {
    this.#ruleset = client?.world?.ruleset ?? "birthright";
  }

  async run(): Promise<void> {
    await this.#line("settings", () => this.#settings());
    await this.#line("sheets", () => this.#sheets());
    const probe = await this.#line("actor", () => this.#makeProbe());
    if (probe) {
      await this.#line("hit_points", () => this.#setHp(probe, 1));
      await this.#line("damage", () => this.#strike(probe, this.#maxHp(probe)));
      await this.#line("damage_at_zero", () => this.#strike(probe, 0));
      await this.#line("effect", () => this.#ordinaryEffect(probe));
      await this.#line("conditions", () => this.#conditions(probe));
      if (this.#ruleset === "birthright") await this.#line("penalty", () => this.#penalty(probe));
      await this.#line("undo", () => this.#clear(probe));
    }
    await this.#line("clean_up", () => this.#deleteProbes());
    await this.#line("service", () => this.#roundTrip());
  }

  async #line<Result>(name: string, attempt: () => Result): Promise<Awaited<Result> | undefined> {
    let cause: string | null = null;
    try {
      return await attempt();
    } catch (error) {
      cause = error instanceof Error ? error.message : String(error);
      return undefined;
    } finally {
      this.lines.push({ name: say(`system.line.${name}`), cause });
      this.onLine();
    }
  }

  #settings(): void {
    const conflicts = this.adapter.system.conflicts().map(({ text }) => text);
    if (conflicts.length > 0) throw new Error(conflicts.join(" "));
  }

  /** One odd sheet is the panel's business. A value that no sheet gives is a fault of set-up. */
  #sheets(): void {
    const [first = [], ...others] = worldActors()
      .filter((actor) => this.adapter.isCreature(actor))
      .map((actor) => this.adapter.readSheet(actor, this.#ruleset).unread);
    const values = first
      .filter((key) => !HEALER_KEYS.includes(key) && others.every((keys) => keys.includes(key)))
      .map((key) => say(`sheet.${key}`));
    expect(values.length === 0, "unread", { values: values.join(", ") });
  }

  async #roundTrip(): Promise<void> {
    const { client } = this;
    expect(client, "unpaired");
    expect(client.connection === "online", "offline");
    const who = PROBE_ID_PREFIX + randomId();
    // One command is stored whole or not at all, so the creature cannot be left behind.
    const answer = client.command(
      [
        { do: "track", who, name: say("system.check.actor"), sheet: { hp: 20 } },
        { do: "damage", who, amount: BLOW },
        { do: "remove", who, forget: true },
      ],
      { origin: "gm", reason: say("system.check.title") },
    );
    const dropped = Promise.withResolvers<null>();
    const stopListening = client.on(
      "connection",
      (now) => now !== "online" && dropped.resolve(null),
    );
    const result = await Promise.race([answer, dropped.promise]).finally(stopListening);
    expect(result, "offline");
    expect(
      result.events.some(({ facts }) => facts.amount === BLOW),
      "wrong_answer",
    );
  }

  async #makeProbe(): Promise<Actor> {
    const sample = this.adapter.system.sampleActor();
    expect(sample, "no_sample");
    const data = { ...sample, name: say("system.check.actor"), flags: PROBE_FLAGS };
    const probe = await Actor.implementation.create(data as Actor.CreateData);
    expect(probe, "not_created");
    expect(this.adapter.readPools(probe), "no_hit_points");
    return probe;
  }

  #maxHp(probe: Actor): number {
    return this.adapter.readPools(probe)?.max ?? 0;
  }

  /** Paints the probe, and confirms that we do not take our own write for a happening. */
  async #paint(probe: Actor, picture: Partial<Picture>): Promise<string[]> {
    const seen = seenOn(probe).length;
    await this.adapter.paint(probe, { ...BLANK, ...picture });
    expect(seenOn(probe).length === seen, "echo");
    return this.adapter.missing(probe, picture.conditions ?? []);
  }

  async #setHp(probe: Actor, hp: number): Promise<void> {
    await this.#paint(probe, { pools: { hp, temp: 0 } });
    const shown = this.adapter.readPools(probe)?.hp;
    expect(shown === hp, "hit_points", { hp, shown: shown ?? "?" });
  }

  async #strike(probe: Actor, hp: number): Promise<void> {
    await this.#setHp(probe, hp);
    const earlier = seenOn(probe).length;
    await this.adapter.system.dealDamage(probe, BLOW);
    const [first, ...more] = seenOn(probe).slice(earlier);
    expect(first?.kind === "blow", "unseen");
    expect(more.length === 0, "doubled");
    expect(first.amount === BLOW, "amount", { dealt: BLOW, seen: first.amount });
  }

  /** As the GM would make one on a sheet: with no id and no status. */
  async #ordinaryEffect(probe: Actor): Promise<void> {
    const data = { name: say("system.check.actor") };
    const effect = await ActiveEffect.implementation.create(data, { parent: probe });
    expect(effect, "not_created");
    await effect.delete();
  }

  async #conditions(probe: Actor): Promise<void> {
    const living = CONDITION_IDS.filter((condition) => condition !== "dead");
    const missing = [
      ...(await this.#paint(probe, { conditions: living })),
      ...(await this.#paint(probe, { conditions: ["dead"] })),
    ].map((condition) => say(`condition.${condition}`));
    expect(missing.length === 0, "conditions", { conditions: missing.join(", ") });
  }

  async #penalty(probe: Actor): Promise<void> {
    const paths = this.adapter.system.penalty.paths();
    await this.#paint(probe, {});
    const before = paths.map((path) => numberAt(probe, path) ?? Number.NaN);
    await this.#paint(probe, { wound: "light", penalty: -2 });
    expect(probe.effects.has(WOUND_ID), "no_icon");
    const unmoved = paths.filter(
      (path, at) => !(Number(numberAt(probe, path)) < Number(before[at])),
    );
    expect(unmoved.length === 0, "penalty", { paths: unmoved.join(", ") });
  }

  async #clear(probe: Actor): Promise<void> {
    await this.#paint(probe, {});
    const switched = this.adapter.system.switches?.ours(probe) ?? [];
    const left = probe.effects.some((effect) => !!shownBy(effect)) || probe.items.has(BUFF_ID);
    expect(!left && switched.length === 0, "left_behind");
  }

  /** All of them, in case a browser was closed during an earlier check. */
  async #deleteProbes(): Promise<void> {
    await Promise.all(game.actors.filter(isProbe).map((probe) => probe.delete()));
    expect(!game.actors.some(isProbe), "not_deleted", { name: say("system.check.actor") });
  }

  /** Versions and results: no address, token or creature's name. */
  report(): string {
    const heading = say("system.check.report", {
      module: game.modules.get("bleedout")?.version ?? "?",
      service: this.client?.version ?? "?",
      foundry: game.version,
      system: `${game.system.id} ${game.system.version}`,
      ruleset: say(`ruleset.${this.#ruleset}`),
    });
    const lines = this.lines.map((line) => {
      const text = `${say(`system.check.${outcomeOf(line)}`)}: ${line.name}`;
      return line.cause === null ? text : `${text}. ${line.cause}`;
    });
    return [heading, ...lines].join("\n");
  }
}
