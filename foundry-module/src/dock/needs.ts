/** What waits for the GM's word. It is read from the present state, so a reload loses none of it. */

import { nameOf } from "../actors/in-play";
import { unreadableActors } from "../actors/unreadable";
import type { ServiceClient } from "../client/client";
import type { AnswerStep } from "../client/protocol";
import type { Creature, Step } from "../client/types";
import { perform } from "../macros/perform";
import { openSystemWindow } from "../setup/system-menu";
import { gameSystem } from "../systems";
import type { Table } from "../table/table";
import { sayPools } from "../widgets/look";
import type { Windows } from "../windows";
import { say, sayDuration, sayEvent, sayNames } from "../words";
import { leftCombats } from "./left-combats";

export interface Need {
  /** The same key is the same need, which does not unfold the tray a second time. */
  key: string;
  text: string;
  detail?: string;
  grave?: boolean;
  /** Labels' keys under `need.`, the likeliest first. */
  choices: Record<string, () => unknown>;
  /** It may be put aside with nothing done. */
  optional?: boolean;
  /** It is counted but unfolds nothing: it has a card in chat, or the GM may choose to live with it. */
  quiet?: boolean;
}

const namesOf = (creatures: Creature[]) => sayNames(creatures.map(({ details }) => details.name));

export class Needs {
  constructor(
    readonly table: Table,
    readonly windows: Windows,
  ) {}

  list(): Need[] {
    const { client } = this.table;
    if (!client) return [];
    const live = client.connection === "online";
    return [
      ...this.#storage(client),
      ...this.#failures(),
      ...(live
        ? [
            ...this.#prompts(client),
            ...this.#time(client),
            ...this.#leftCombats(client),
            ...this.#version(client),
          ]
        : []),
      ...this.#differences(),
      ...this.#unreadable(),
      ...this.#conflicts(),
    ];
  }

  #send(...steps: Step[]) {
    return () => perform(this.table, steps);
  }

  #answer(creatures: Creature[], given: Pick<AnswerStep, "approve" | "roll_the_rest"> = {}) {
    const answer = ({ id, details }: Creature): Step => {
      return { do: "answer", who: id, prompt: details.prompt?.id, ...given };
    };
    return this.#send(...creatures.map(answer));
  }

  *#prompts(client: ServiceClient): Generator<Need> {
    const waiting = [...client.creatures.values()].filter(({ details }) => details.prompt);
    const awaiting = (kind: string) =>
      waiting.filter(({ details }) => details.prompt?.kind === kind);
    const keyOf = (group: Creature[]) =>
      group.map(({ id, details }) => id + details.prompt?.id).join();
    const review = (group: Creature[]) => () =>
      this.windows.panel.show(
        group.length === 1 && group[0] ? { creature: group[0].id } : { tab: "creatures" },
      );

    for (const creature of awaiting("death")) {
      const one = [creature];
      yield {
        key: keyOf(one),
        text: say("need.death", { name: creature.details.name }),
        detail: sayPending(creature),
        grave: true,
        choices: {
          confirm_death: this.#answer(one, { approve: true }),
          spare: this.#answer(one, { approve: false }),
          review: review(one),
        },
      };
    }
    const changed = awaiting("change");
    if (changed.length > 0) {
      yield {
        key: keyOf(changed),
        text: say("need.change", { count: changed.length, names: namesOf(changed) }),
        detail: changed.length === 1 ? changed.map(sayPending).join() : undefined,
        choices: {
          approve: this.#answer(changed, { approve: true }),
          decline: this.#answer(changed, { approve: false }),
          review: review(changed),
        },
      };
    }
    const rolling = awaiting("roll");
    if (rolling.length > 0) {
      yield {
        key: keyOf(rolling),
        text: say("need.roll", { names: namesOf(rolling) }),
        detail: rolling.length === 1 ? rolling.map(sayPending).join() : undefined,
        choices: {
          roll_for_them: this.#answer(rolling),
          roll_the_rest: this.#answer(rolling, { roll_the_rest: true }),
        },
        quiet: true,
      };
    }
  }

  *#time({ world, creatures }: ServiceClient): Generator<Need> {
    if (!world) return;
    const triage = () => this.windows.panel.show({ tab: "triage" });
    const skip = this.#send({ do: "held_time", choice: "skip" });
    if (world.held) {
      const names = namesOf(world.held.who.flatMap((id) => creatures.get(id) ?? []));
      yield {
        key: "held",
        text: say("need.held", { time: sayDuration(world.held.seconds), names }),
        grave: true,
        choices: {
          triage,
          run_time: this.#send({ do: "held_time", choice: "run" }),
          skip_time: skip,
        },
      };
      return;
    }
    const leftBleeding = [...creatures.values()].filter(
      ({ details }) =>
        details.player &&
        details.status.at_risk &&
        details.tracked &&
        !details.paused &&
        !details.care,
    );
    if (leftBleeding.length > 0 && world.combatants.length === 0) {
      yield {
        key: `at-risk ${leftBleeding.map(({ id }) => id)}`,
        text: say("need.at_risk", { count: leftBleeding.length, names: namesOf(leftBleeding) }),
        choices: { triage },
        optional: true,
      };
    }
    if (world.downtime_offer > 0) {
      yield {
        key: "downtime",
        text: say("need.downtime", { time: sayDuration(world.downtime_offer) }),
        choices: {
          plan_downtime: () => this.windows.panel.show({ tab: "downtime" }),
          no_rest: skip,
        },
      };
    }
  }

  *#leftCombats(client: ServiceClient): Generator<Need> {
    for (const { combat, scene, stalled } of leftCombats(client)) {
      yield {
        key: `combat ${combat.id} ${scene.active}`,
        text: say("need.stalled", { names: namesOf(stalled), scene: scene.name }),
        choices: { end_combat: () => combat.delete() },
        optional: true,
        // While the players are still there, the GM is likely to be only looking elsewhere.
        quiet: scene.active,
      };
    }
  }

  *#failures(): Generator<Need> {
    const { table } = this;
    for (const { id, name, cause } of table.failures) {
      yield {
        key: `failure ${id}`,
        text: say("need.failure", { name }),
        detail: say("need.failure_detail", { cause }),
        grave: true,
        choices: { retry: () => table.retry(id), discard: () => table.discard(id) },
      };
    }
  }

  *#storage({ storageFailure }: ServiceClient): Generator<Need> {
    if (!storageFailure) return;
    const text = say("need.storage");
    yield {
      key: "storage",
      text,
      detail: storageFailure,
      grave: true,
      choices: {},
      optional: true,
    };
  }

  *#version({ version: service }: ServiceClient): Generator<Need> {
    const module = game.modules.get("bleedout")?.version;
    if (!service || !module || module === service) return;
    yield {
      key: "version",
      text: say("need.version", { module, service }),
      detail: say("outage.other-version.cure"),
      choices: {},
      optional: true,
    };
  }

  *#differences(): Generator<Need> {
    const count = this.table.differences.length;
    if (count === 0) return;
    const compare = () => this.windows.differences.open();
    yield { key: "differences", text: say("need.differences", { count }), choices: { compare } };
  }

  *#unreadable(): Generator<Need> {
    const names = unreadableActors().map(nameOf);
    if (names.length === 0) return;
    yield {
      key: "unreadable",
      text: say("need.unreadable", { names: sayNames(names) }),
      choices: { review: () => openSystemWindow() },
      quiet: true,
      optional: true,
    };
  }

  *#conflicts(): Generator<Need> {
    const count = gameSystem().conflicts().length;
    if (count === 0) return;
    yield {
      key: "conflicts",
      text: say("need.conflicts", { count }),
      choices: { review: () => openSystemWindow() },
      quiet: true,
      optional: true,
    };
  }
}

/** What started it and what it comes to. The panel has the rest. */
function sayPending({ details: { prompt, name } }: Creature): string {
  const told = prompt?.events.filter(({ kind }) => kind !== "died" && !kind.startsWith("morale_"));
  if (!told?.length || !prompt?.view) return "";
  const ends = [...new Set([...told.slice(0, 1), ...told.slice(-1)])];
  return [...ends.map((event) => sayEvent(event, name)), sayPools(prompt.view)].join(" ");
}
