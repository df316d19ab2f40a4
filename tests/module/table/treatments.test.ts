import assert from "node:assert/strict";
import { test } from "node:test";
import { treatmentsFor } from "../../../foundry-module/src/actors/treatments";
import type { Creature } from "../../../foundry-module/src/client/types";

const detail = { key: "treat.wound", facts: { rate: 3 } };
const surgery = { step: "operate", rounds: 70, dc: 24, check: "heal", is_d20: true, detail };

function patient(player: boolean, roundsLeft: number): Creature {
  const treatments = [surgery, { ...surgery, dc: 18 }].map((it) => ({ ...it, public: false }));
  const care = { healer: "mira", task: "operate", state: "working", rounds_left: roundsLeft };
  return { id: "orc", details: { player, treatments, care } } as unknown as Creature;
}

test("an NPC's secret treatment shows once, with no DC, detail, length or countdown", () => {
  const shown = treatmentsFor(patient(false, 65), true);
  assert.deepEqual(shown?.offers, [{ ...surgery, rounds: null, dc: null, detail: null }]);
  assert.equal(shown?.care?.roundsLeft, null);
  assert.equal(treatmentsFor(patient(false, 0), true)?.care?.roundsLeft, 0);
});

test("a character's treatments show in full, but not the work of a healer who is an NPC", () => {
  const shown = treatmentsFor(patient(true, 65), true);
  assert.deepEqual(shown?.offers, [surgery, { ...surgery, dc: 18 }]);
  assert.equal(shown?.care?.roundsLeft, 65);
  assert.equal(treatmentsFor(patient(true, 65), false)?.care, null);
});
