import assert from "node:assert/strict";
import { test } from "node:test";
import type { Manifest } from "../../../foundry-module/src/client/protocol";
import { viewDiff } from "../../../foundry-module/src/panel/parts/diff";
import { useRulesetWords } from "../../../foundry-module/src/words";
import { birthright, novus } from "../manifests";

const WELL = { hp: 8, max_hp: 8, temp_hp: 0, conditions: [], injuries: [] };

function lines(manifest: Manifest, before: object, after: object): string[] {
  useRulesetWords(() => manifest.words);
  return viewDiff(manifest, { ...WELL, ...before }, { ...WELL, ...after }).map(({ text }) => text);
}

test("changes are listed in the manifest's order and words, with conditions last", () => {
  const before = { conditions: ["prone"], treated: true, wound: "light", ability_damage: {} };
  const after = {
    conditions: ["bleeding"],
    treated: false,
    wound: "serious",
    ability_damage: { wis: 2 },
    hp: 0,
  };
  assert.deepEqual(lines(birthright, before, after), [
    "HP 8 → 0",
    "Light → Serious",
    "Lasting damage none → Wisdom −2",
    "no longer Treated",
    "now Bleeding",
    "no longer Prone",
  ]);
});

test("a list is written as a sum, and a negative number with a minus sign", () => {
  assert.deepEqual(lines(novus, { bleeds: [] }, { bleeds: [3, 1], hp: -6 }), [
    "HP 8 → −6",
    "Bleeding none → 3 + 1",
  ]);
});

test("a field that the manifest neither lists nor words is still told, whatever its type", () => {
  const before = { luck: 1, hexed: false, mood: "calm", scars: {}, ward: null };
  const after = { luck: 2, hexed: true, mood: "wild", scars: { arm: 1 }, ward: 3 };
  assert.deepEqual(lines(novus, before, after), [
    "luck: 1 → 2",
    "hexed: No → Yes",
    "mood: calm → wild",
    "scars: none → arm 1",
    "ward: none → 3",
  ]);
});
