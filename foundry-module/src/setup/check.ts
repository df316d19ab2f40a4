/** "Check this world": tries each thing that Bleedout does, on a temporary actor, and reads it back. */

import { isProbe, PROBE_FLAGS, PROBE_ID_PREFIX, seenOn } from "../actors/probe";
import { isCreature, readPools, readSheet } from "../actors/sheet";
import { missingFrom, type Picture, showPicture } from "../apply/picture";
import type { Manifest } from "../client/protocol";
import { randomId } from "../client/random-id";
import { numberAt, worldActors } from "../foundry/api";
import { worldConflicts } from "../other-modules/conflicts";
import { shownBy } from "../sheets/effects";
import { BUFF_ID, MODIFIER_ICON } from "../sheets/modifier";
import { LEVEL_ID } from "../sheets/statuses";
import { gameSystem } from "../systems";
import type { Table } from "../table/table";
import { sayError } from "../widgets/outage";
import { sayCondition } from "../widgets/view";
import { type Facts, say } from "../words";

const BLOW = 3;
const ICON = { status: "bleedout-check", label: "system.check.actor", icon: MODIFIER_ICON };

type Needs = Pick<Manifest, "from_actor" | "scores" | "sheet" | "undamaged" | "unskilled"> & {
  display: Pick<Manifest["display"], "modifier">;
};

/** Until the world has a ruleset, the check tries what rulesets commonly need of a game system. */
const COMMON_NEEDS: Needs = {
  from_actor: { str: "str", con: "con" },
  scores: ["str", "con"],
  sheet: [],
  undamaged: [],
  unskilled: {},
  display: { modifier: { field: "", abilities: ["str"] } },
};

export interface CheckLine {
  name: string;
  outcome: "passed" | "failed";
  cause?: string;
}

function expect(holds: unknown, cause: string, facts?: Facts): asserts holds {
  if (!holds) throw new Error(say(`system.cause.${cause}`, facts));
}

export class WorldCheck {
  readonly lines: CheckLine[] = [];
  isRunning = true;

  constructor(
    private readonly table: Table,
    private readonly onChange: () => void,
  ) {}

  async run(): Promise<void> {
    const needs = this.table.manifest ?? COMMON_NEEDS;
    await this.#line("settings", () => this.#settings());
    await this.#line("sheets", () => this.#sheets(needs));
    const probe = await this.#line("actor", () => this.#makeProbe());
    if (probe) {
      await this.#line("hit_points", () => this.#setHp(probe, 1));
      await this.#line("damage", () => this.#strike(probe, readPools(probe)?.max ?? 0));
      await this.#line("damage_at_zero", () => this.#strike(probe, 0));
      await this.#line("effect", () => this.#ordinaryEffect(probe));
      await this.#line("conditions", () => this.#conditions(probe));
      if (needs.display.modifier) await this.#line("penalty", () => this.#modifier(probe, needs));
      await this.#line("undo", () => this.#clear(probe));
    }
    await this.#line("clean_up", () => this.#deleteProbes());
    await this.#line("service", () => this.#roundTrip());
    this.isRunning = false;
    this.onChange();
  }

  async #line<Result>(name: string, attempt: () => Result): Promise<Awaited<Result> | undefined> {
    let cause: string | undefined;
    try {
      return await attempt();
    } catch (error) {
      cause = sayError(error);
      return undefined;
    } finally {
      const outcome = cause === undefined ? "passed" : "failed";
      this.lines.push({ name: say(`system.line.${name}`), outcome, cause });
      this.onChange();
    }
  }

  #settings(): void {
    const conflicts = worldConflicts();
    if (conflicts.length > 0) throw new Error(conflicts.map(({ text }) => text).join(" "));
  }

  /** The panel asks about a single unreadable sheet. This finds a value that no sheet gives. */
  #sheets(needs: Needs): void {
    const [first = [], ...others] = worldActors()
      .filter((actor) => isCreature(actor))
      .map((actor) => readSheet(actor, needs).unread);
    const values = first
      .filter((key) => !(key in needs.unskilled) && others.every((keys) => keys.includes(key)))
      .map((key) => say(`sheet.${key}`));
    expect(values.length === 0, "unread", { values: values.join(", ") });
  }

  async #roundTrip(): Promise<void> {
    const { client } = this.table;
    expect(client, "unpaired");
    expect(client.connection === "online", "offline");
    const who = PROBE_ID_PREFIX + randomId();
    // One command is stored whole or not at all, so the creature cannot be left behind.
    const answer = this.table.command(
      [
        { do: "track", who, name: say("system.check.actor"), sheet: { hp: 20 } },
        { do: "damage", who, amount: BLOW },
        { do: "remove", who, forget: true },
      ],
      { origin: "gm", reason: say("system.check.title") },
    );
    const dropped = Promise.withResolvers<null>();
    const stop = client.on("connection", (now) => now !== "online" && dropped.resolve(null));
    const result = await Promise.race([answer, dropped.promise]).finally(stop);
    expect(result, "offline");
    const wasCounted = result.events.some(({ facts }) => facts.amount === BLOW);
    expect(wasCounted, "wrong_answer");
  }

  async #makeProbe(): Promise<Actor> {
    const sample = gameSystem().sampleActor();
    expect(sample, "no_sample");
    const data = { ...sample, name: say("system.check.actor"), flags: PROBE_FLAGS };
    const probe = await Actor.implementation.create(data as Actor.CreateData);
    expect(probe, "not_created");
    expect(readPools(probe), "no_hit_points");
    return probe;
  }

  /** Paints the probe, and confirms that we do not capture our own write as a hit. */
  async #paint(probe: Actor, picture: Partial<Picture>): Promise<string[]> {
    const seen = seenOn(probe).length;
    await showPicture(probe, { conditions: [], ...picture });
    expect(seenOn(probe).length === seen, "echo");
    return missingFrom(probe, picture.conditions ?? []);
  }

  async #setHp(probe: Actor, hp: number): Promise<void> {
    await this.#paint(probe, { pools: { hp, temp: 0 } });
    const shown = readPools(probe)?.hp;
    expect(shown === hp, "hit_points", { hp, shown: shown ?? "?" });
  }

  async #strike(probe: Actor, hp: number): Promise<void> {
    await this.#setHp(probe, hp);
    const earlier = seenOn(probe).length;
    await gameSystem().dealDamage(probe, BLOW);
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
    const living = Object.entries(this.table.manifest?.conditions ?? {}).filter(
      ([it]) => it !== "dead",
    );
    const names = (some: typeof living) => some.map(([name]) => name);
    // A system may not let one creature have both a fate, such as Stable, and the danger that it ends.
    const missing = [
      ...new Set([
        ...(await this.#paint(probe, { conditions: names(living.filter(([, it]) => !it.fate)) })),
        ...(await this.#paint(probe, { conditions: names(living.filter(([, it]) => !it.urgent)) })),
        ...(await this.#paint(probe, { conditions: ["dead"] })),
      ]),
    ].map(sayCondition);
    expect(missing.length === 0, "conditions", { conditions: missing.join(", ") });
  }

  async #modifier(probe: Actor, { display }: Needs): Promise<void> {
    const abilities = display.modifier?.abilities ?? [];
    const paths = abilities.map(gameSystem().modifiedPath);

    await this.#paint(probe, {});
    const before = paths.map((path) => numberAt(probe, path) ?? Number.NaN);
    await this.#paint(probe, { level: ICON, modifier: { abilities, amount: -2 } });
    expect(probe.effects.has(LEVEL_ID), "no_icon");
    const unmoved = paths.filter(
      (path, at) => !(Number(numberAt(probe, path)) < Number(before[at])),
    );
    expect(unmoved.length === 0, "penalty", { paths: unmoved.join(", ") });
  }

  async #clear(probe: Actor): Promise<void> {
    await this.#paint(probe, {});
    const switched = gameSystem().switches?.ours(probe) ?? [];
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
      service: this.table.client?.version ?? "?",
      foundry: game.version,
      system: `${game.system.id} ${game.system.version}`,
      ruleset: this.table.ruleset ? say(`ruleset.${this.table.ruleset}`) : "?",
    });
    const lines = this.lines.map(({ name, outcome, cause }) => {
      return `${say(`system.check.${outcome}`)}: ${name}${cause ? `. ${cause}` : ""}`;
    });
    return [heading, ...lines].join("\n");
  }
}
