import assert from "node:assert/strict";
import { test } from "node:test";
import type { Roll } from "../../foundry-module/src/client/protocol";
import {
  say,
  sayCheck,
  sayDuration,
  sayRoll,
  sayRounds,
  withWords,
} from "../../foundry-module/src/words";
import { fifth, third } from "./manifests";

test("a count of one takes the singular", () => {
  assert.equal(say("dock.waiting", { count: 1 }), "1 hit waits");
  assert.equal(say("dock.waiting", { count: 2 }), "2 hits wait");
});

test("a name that looks like a placeholder is left as it is", () => {
  assert.equal(say("list.same_name", { name: "{count}", count: 3 }), "{count} × 3");
});

test("a duration has its largest unit, and the next unless that is zero", () => {
  assert.equal(sayDuration(90_061), "1 day 1 hour");
  assert.equal(sayDuration(7_205), "2 hours");
  assert.equal(sayDuration(0), "0 seconds");
});

test("a fight is counted in rounds, and a long wait in whole minutes", () => {
  assert.equal(sayRounds(9, 6), "9 rounds");
  assert.equal(sayRounds(10, 6), "1 minute");
  assert.equal(sayRounds(13, 6), "13 rounds");
  assert.equal(sayRounds(31, 6), "3 minutes 6 seconds");
  assert.equal(sayRounds(592, 6), "59 minutes");
  assert.equal(sayRounds(599, 6), "1 hour");
});

test("a roll that must come under its target is not called a DC", () => {
  const ask = (check: string) =>
    withWords(third.words, () => sayCheck("prompt.save", check, { purpose: "Waking", target: 10 }));
  assert.equal(ask("recovery"), "Waking: Constitution DC 10");
  assert.equal(ask("percent"), "Waking: 10 or less on a d100");
});

test("a roll with no target says what it was for, and a total below 0 has a minus sign", () => {
  const told = (roll: Partial<Roll>) => withWords(fifth.words, () => sayRoll(roll as Roll));
  assert.equal(
    told({ purpose: "hours_unconscious", dice: "1d4", faces: [3], total: 3, target: null }),
    "Hours unconscious: 1d4 (3) = 3",
  );
  assert.equal(
    told({ check: "death_save", dice: "1d20", faces: [2], bonus: -4, total: -2, target: 10 }),
    "Death save 1d20 (2) − 4 = −2 against 10: failed",
  );
});
