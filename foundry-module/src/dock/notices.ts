/** What needs the GM's attention. It is read from the present state, so a reload loses nothing. */
import { findActor, ownPoolOf } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { unreadableActors } from "../actors/unreadable";
import { isConnected, type ServiceClient } from "../client/client";
import type { Manifest, WorldInfo } from "../client/protocol";
import type { Creature } from "../client/types";
import { perform } from "../macros/perform";
import { worldConflicts } from "../other-modules/conflicts";
import type { Table } from "../table/table";
import { sayPools } from "../widgets/pools";
import { namesOf, promptWaits, timeWait, type Wait } from "../widgets/waits";
import type { Windows } from "../windows";
import { type Facts, say, sayEvent, sayNames } from "../words";
import { leftCombats } from "./left-combats";

export interface Notice {
  /** A notice opens the tray only the first time that its key is seen. */
  key: string;
  title: string;
  detail?: string;
  grave?: boolean;
  /** The likeliest first. */
  choices?: { label: string; run: () => unknown }[];
  /** The GM may dismiss it and do nothing. */
  optional?: boolean;
  /** It is counted, but does not open the tray: it has a card in chat, or it can be ignored. */
  quiet?: boolean;
}

const choice = (key: string, run: () => unknown) => ({ label: say(key), run });

export function* noticesOf(table: Table, windows: Windows): Generator<Notice> {
  const { client } = table;
  if (!client) return;
  if (client.storageFailure) {
    const title = `${say("outage.storage")} ${say("notice.storage")}`;
    yield { key: "storage", title, detail: client.storageFailure, grave: true, optional: true };
  }
  for (const hit of table.writer?.failures ?? []) {
    const actor = findActor(hit.creatureId);
    if (!actor) continue;
    yield {
      key: `failure ${hit.receipt}`,
      title: say("notice.failure", { name: nameOf(actor) }),
      detail: say("notice.failure_detail", { cause: hit.failure ?? "" }),
      grave: true,
      choices: [
        choice("notice.retry", () => table.writer?.resolveFailure(hit, "retry")),
        choice("notice.discard", () => table.writer?.resolveFailure(hit, "discard")),
      ],
    };
  }
  if (isConnected(client)) {
    const { manifest } = client;
    const creatures = [...client.creatures.values()];
    const time = timeWait(client.world, client.creatures);
    for (const wait of promptWaits(creatures)) yield waitNotice(wait, table, manifest, windows);
    yield* spentShapes(creatures);
    if (!client.world.held) yield* untended(client.world, creatures, windows);
    if (time) yield waitNotice(time, table, manifest, windows);
    yield* stalled(client);
    yield* otherVersion(client);
  }
  if (table.differences.length > 0) {
    yield {
      key: "differences",
      title: say("notice.differences", { count: table.differences.length }),
      choices: [choice("notice.compare", () => windows.differences.open())],
    };
  }
  const names = unreadableActors().map(nameOf);
  if (names.length > 0) yield systemNotice(windows, "unreadable", { names: sayNames(names) });
  const count = worldConflicts().length;
  if (count > 0) yield systemNotice(windows, "conflicts", { count });
}

function waitNotice(wait: Wait, table: Table, manifest: Manifest, { panel }: Windows): Notice {
  const { kind, key, title, note, tab, creatures } = wait;
  const only = creatures.length === 1 ? creatures[0] : undefined;
  const answers = wait.choices.map(({ label, steps }) => ({
    label,
    run: () => perform(table, steps),
  }));
  const quiet = kind === "roll" && !creatures.some(isHeldUp);
  const notice = {
    key: `${key} ${quiet}`,
    title,
    grave: kind === "death" || kind === "held",
    quiet,
  };
  if (tab) {
    const choices = [choice(`wait.go_to.${tab}`, () => panel.show({ tab })), ...answers];
    return { ...notice, detail: note, choices };
  }
  const review = () => panel.show(only ? { creature: only.id } : { tab: "creatures" });
  const choices = kind === "roll" ? answers : [...answers, choice("notice.review", review)];
  return { ...notice, detail: only && sayWaitingStep(manifest, only), choices };
}

/** Its player may be away, since a blow, healing or a whole round has had to queue behind the roll. */
function isHeldUp({ details: { queue } }: Creature): boolean {
  const later = queue.slice(1);
  const turns = queue.filter((step) => step.do === "start_turn");
  return later.some(({ amount, rounds }) => amount || rounds) || turns.length > 1;
}

/** The first and last events of a waiting step, and the pools that it leaves. */
function sayWaitingStep(manifest: Manifest, { details: { prompt, name } }: Creature): string {
  const events = prompt?.events.filter(
    ({ kind }) => kind !== "died" && manifest.event_roles[kind] !== "foes_only",
  );
  if (!events?.length || !prompt?.view) return "";
  const ends = [...new Set([...events.slice(0, 1), ...events.slice(-1)])];
  return [...ends.map((event) => sayEvent(event, name)), sayPools(manifest, prompt.view)].join(" ");
}

/** Changing back deletes the shape, which no undo can restore, so it waits for a click. */
function* spentShapes(everyone: Creature[]): Generator<Notice> {
  for (const { id, details } of everyone) {
    const { name, tracked, carried_over: steps } = details;
    const actor = tracked && steps && findActor(id);
    const pool = actor && ownPoolOf(actor);
    if (!pool) continue;
    const parts = steps.map(({ do: step, amount }) =>
      amount
        ? say("notice.carried_part", { step: say(`step.${step}`), amount: Number(amount) })
        : say("notice.carried_death"),
    );
    yield {
      key: `shape ${id}`,
      title: say("notice.shape_spent", { name }),
      detail:
        parts.length > 0 ? say("notice.carried_over", { parts: parts.join(", ") }) : undefined,
      choices: [choice("notice.change_back", pool.changeBack)],
    };
  }
}

/** Player characters who are in danger after a combat, and have no healer. */
function* untended(world: WorldInfo, everyone: Creature[], { panel }: Windows): Generator<Notice> {
  const atRisk = everyone.filter(
    ({ details: { player, status, tracked, paused, care, prompt } }) =>
      player && status.at_risk && tracked && !paused && !care && prompt?.kind !== "death",
  );
  if (atRisk.length === 0 || world.combatants.length > 0) return;
  yield {
    key: `at-risk ${atRisk.map(({ id }) => id)}`,
    title: say("notice.at_risk", { count: atRisk.length, names: namesOf(atRisk) }),
    choices: [choice("wait.go_to.triage", () => panel.show({ tab: "triage" }))],
    optional: true,
  };
}

function* stalled(client: ServiceClient): Generator<Notice> {
  for (const { combat, scene, stalled } of leftCombats(client)) {
    yield {
      key: `combat ${combat.id} ${scene.active}`,
      title: say("notice.stalled", { names: namesOf(stalled), scene: scene.name }),
      choices: [choice("notice.end_combat", () => combat.delete())],
      optional: true,
      // While the players are still on that scene, the GM is probably just looking at another.
      quiet: scene.active,
    };
  }
}

function* otherVersion({ version: service }: ServiceClient): Generator<Notice> {
  const module = game.modules.get("bleedout")?.version;
  if (!service || !module || module === service) return;
  const title = say("notice.version", { module, service });
  yield { key: "version", title, detail: say("outage.other-version.cure"), optional: true };
}

/** A problem that the Game system window explains. */
function systemNotice({ system }: Windows, key: string, facts: Facts): Notice {
  const choices = [choice("notice.review", () => system.open())];
  return { key, title: say(`notice.${key}`, facts), choices, quiet: true, optional: true };
}
