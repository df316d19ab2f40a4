import assert from "node:assert/strict";
import { test } from "node:test";
import type { Condition } from "../../../foundry-module/src/client/protocol";
import { chooseStatuses, LEVEL_ID, statusOf } from "../../../foundry-module/src/sheets/statuses";
import { birthright } from "../manifests";

function choose(conditions: Record<string, string[]>, existing: string[], misleading?: string[]) {
  const statusEffects: { id: string; _id?: string }[] = existing.map((id) => ({ id }));
  const CONFIG = { statusEffects, specialStatusEffects: { DEFEATED: "dead" } };
  Object.assign(globalThis, { CONFIG, foundry: { utils: { escapeHTML: String } } });
  const entries = Object.entries(conditions).map(([name, statuses]) => [
    name,
    { icon: "icon.svg", statuses } as Condition,
  ]);
  chooseStatuses({ ...birthright, conditions: Object.fromEntries(entries) }, misleading);
  return statusEffects.slice(existing.length);
}

test("a system's status is used by either name, and a misleading one only if asked for", () => {
  choose({ bleeding: ["bleed"], stable: [] }, ["bleed", "stable"], ["stable"]);
  assert.deepEqual(["bleeding", "stable"].map(statusOf), ["bleed", "bleedout-stable"]);
  // Ours is still registered after a change of ruleset.
  choose({ stable: ["stable"] }, ["stable", "bleedout-stable"], ["stable"]);
  assert.equal(statusOf("stable"), "stable");
});

test("any condition gets a valid effect id of its own, and the first release's ids are kept", () => {
  const names = { staggered: [], on_fire: [], frightened: [], frightening: [], wound: [] };
  const ids = choose(names, []).map(({ _id }) => String(_id));
  assert.equal(ids[0], "bleedoutstaggere");
  assert.equal(new Set([...ids, LEVEL_ID]).size, 6);
  for (const id of ids) assert.match(id, /^[a-z0-9]{16}$/i);
});
