/** `game.modules.get("bleedout").api`, which docs/macros.md describes. */

import { creatureIdAt, creatureIdOf, findActor } from "../actors/identity";
import { shownOf } from "../actors/shown";
import { controlledActors } from "../actors/tokens";
import type { Result } from "../client/protocol";
import type { Step, View } from "../client/types";
import { callHook } from "../foundry/api";
import type { Place } from "../panel";
import { askService, pair } from "../setup/pair";
import type { Table } from "../table/table";
import type { Windows } from "../windows";
import { say } from "../words";
import { perform } from "./perform";
import { entryForMacros } from "./uuids";

type Someone = Actor | Token | TokenDocument | string;

interface MacroStep {
  do: string;
  /** Left out, the controlled tokens. Null is every creature, for the steps that allow it. */
  who?: Someone | Iterable<Someone> | null;
  healer?: Someone | null;
  patient?: Someone | null;
  [field: string]: unknown;
}

const TOKEN_UUID = /^Scene\.\w+\.Token\.\w+$/;
const WORLD_STEPS = new Set(["downtime", "held_time", "options", "ruleset", "settings", "triage"]);

function idOf(someone: Someone): string {
  if (typeof someone === "string" && !TOKEN_UUID.test(someone)) return creatureIdAt(someone);
  const found = typeof someone === "string" ? (fromUuidSync(someone) as TokenDocument) : someone;
  const actor = found instanceof Actor ? found : found?.actor;
  if (!actor?.uuid) throw new Error(say("api.no_actor"));
  return creatureIdOf(actor);
}

function idsOf(who: Someone | Iterable<Someone>): string[] {
  const everyone = typeof who === "object" && Symbol.iterator in who ? [...who] : [who];
  const ids = [...new Set(everyone.map(idOf))];
  if (ids.length === 0) throw new Error(say("api.nobody"));
  return ids;
}

function resolve({ who, healer, patient, ...fields }: MacroStep): Step {
  const step: Record<string, unknown> = fields;
  if (healer !== undefined) step.healer = healer && idOf(healer);
  if (patient !== undefined) step.patient = patient && idOf(patient);
  if (who !== null && !WORLD_STEPS.has(fields.do)) {
    const ids = idsOf(who ?? controlledActors());
    step.who = ids.length === 1 ? ids[0] : ids;
  }
  return step as Step;
}

function createApi(table: Table, windows: Windows) {
  return {
    async run(steps: MacroStep | MacroStep[], { reason }: { reason?: string } = {}) {
      const result = await perform(table, [steps].flat().map(resolve), reason);
      return result && entryForMacros(result);
    },

    async undo(seq: number): Promise<Result> {
      return entryForMacros(await table.revise({ type: "undo", seq }));
    },

    async redo(seq: number): Promise<Result> {
      return entryForMacros(await table.revise({ type: "redo", seq }));
    },

    view(who?: Someone): View | null {
      const [id = ""] = idsOf(who ?? controlledActors());
      const actor = findActor(id);
      const view =
        table.client?.creatures.get(id)?.view ?? (actor?.isOwner && shownOf(actor)?.view);
      return structuredClone(view || null);
    },

    async open(place?: { tab: string } | { creature: Someone; form?: string }): Promise<void> {
      const shown =
        place && "creature" in place ? { ...place, creature: idOf(place.creature) } : place;
      await windows.panel.show(shown as Place | undefined);
    },

    async pair(pairingString: string, ruleset?: string): Promise<void> {
      await pair(table, await askService(pairingString), ruleset);
      await windows.pairing.close();
    },
  };
}

export function installApi(table: Table, windows: Windows): void {
  const api = createApi(table, windows);
  Object.assign(game.modules.get("bleedout") ?? {}, { api });
  Hooks.once("ready", () => callHook("bleedout.ready", api));
  table.on("client", (client) =>
    client.on("changes", ({ changes, repeat }) => {
      if (!repeat) callHook("bleedout.changed", entryForMacros(changes));
    }),
  );
}
