import assert from "node:assert/strict";
import { test } from "node:test";
import { isPlayerStep, stepForToggle } from "../../../foundry-module/src/actors/rights";
import { verified } from "../../../foundry-module/src/outbox/clock-reading";
import { type HitData, parseHit } from "../../../foundry-module/src/outbox/pending-hit";
import { stepsOf } from "../../../foundry-module/src/outbox/steps";
import { changeBetween } from "../../../foundry-module/src/sheets/happenings";
import { birthright, novus } from "../manifests";

const hit = (fields: object = {}): HitData => ({
  actor: "Actor.a",
  user: "anna",
  order: 1,
  burst: "burst",
  happenings: [],
  steps: [],
  helpless: false,
  inCombat: true,
  moment: { time: 0, combats: [] },
  before: { hp: 8, temp: 0, max: 8 },
  stampSeq: null,
  ...fields,
});
const parsed = (value: unknown, id = "id") => parseHit(id, JSON.stringify(value));
const pools = (hp: number, temp = 0, max = 20) => ({ hp, temp, max });

test("a hit that the first release saved is read, and reported in the wire's names", () => {
  const saved = hit({ happenings: [{ kind: "lowered", amount: 3, tempFirst: false }] });
  const [report] = stepsOf(parsed(saved) as HitData, "Actor.a", birthright, () => true, 0);
  assert.deepEqual(JSON.parse(JSON.stringify(report)), {
    do: "report",
    who: "Actor.a",
    happening: { kind: "lowered", amount: 3, temp_first: false, in_combat: true, helpless: false },
  });
});

test("a malformed or oversized hit is not read", () => {
  const blow = (amount: unknown) => ({ kind: "blow", amount });
  assert.ok(parsed(hit({ happenings: Array(15).fill(blow(0)) })));
  assert.ok(parsed(hit({ steps: [{ do: "override", set: { bleeds: [1, 2] } }] })));
  for (const bad of [
    null,
    hit({ happenings: Array(16).fill(blow(0)) }),
    hit({ happenings: [blow(1.5)] }),
    hit({ happenings: [{ kind: "constructor" }] }),
    hit({ steps: [{ do: "override", set: { a: { b: 1 } } }] }),
    hit({ steps: [{ amount: 1 }] }),
    hit({ user: "\ud800" }),
    hit({ user: "x".repeat(8_000) }),
    hit({ moment: { time: 0, combats: [{ id: "c", round: -1 }] } }),
  ]) {
    assert.equal(parsed(bad), null, JSON.stringify(bad)?.slice(0, 200));
  }
  assert.equal(parsed(hit(), "an/id"), null);
});

test("an action is reported only where a step follows it, and only for targets it can affect", () => {
  const data = hit({
    happenings: [{ kind: "exerted" }, { kind: "attacked", targets: ["b", "c"] }],
  });
  const isTarget = (id: string) => id === "c";
  assert.deepEqual(stepsOf(data, "a", birthright, isTarget, 0), [
    { do: "report", who: "a", happening: { kind: "exerted" } },
    { do: "report", who: ["c"], happening: { kind: "attacked" } },
  ]);
  assert.deepEqual(stepsOf(data, "a", novus, isTarget, 0), []);
});

test("a saved step is for its own actor, and is told of helplessness where the ruleset asks", () => {
  const data = hit({ helpless: true, steps: [{ do: "damage", amount: 2, who: "other" }] });
  const step = { do: "damage", amount: 2, who: "a" };
  assert.deepEqual(stepsOf(data, "a", birthright, Boolean, 0), [{ ...step, helpless: true }]);
  assert.deepEqual(stepsOf(data, "a", novus, Boolean, 0), [step]);
});

test("temporary hit points that fall alone have run out, and with a blow are part of it", () => {
  assert.deepEqual(changeBetween(pools(10, 5), pools(10, 0), false).happenings, [
    { kind: "temp", value: 0 },
  ]);
  assert.deepEqual(changeBetween(pools(10, 5), pools(8, 0), false, { how: "dealt" }).happenings, [
    { kind: "blow", amount: 7 },
  ]);
});

test("a maximum that takes hit points with it is no happening", () => {
  assert.deepEqual(changeBetween(pools(10), pools(5, 0, 15), true).happenings, []);
  assert.deepEqual(changeBetween(pools(20), pools(15, 0, 15), false).happenings, []);
});

test("a hit's turn follows its creature in a new order, and may not be in the future", () => {
  const combat = { id: "c", round: 2, turn: 0, order: ["b", "a"] };
  const seen = { time: 12, combats: [combat] };
  const claimed = (round: number) => ({
    time: 6,
    combats: [{ id: "c", round, turn: 0, who: "a" }],
  });
  assert.deepEqual(verified(claimed(1), seen)?.combats, [{ ...combat, round: 1, turn: 1 }]);
  assert.equal(verified(claimed(2), seen), null);
});

test("a player's rights come from the manifest", () => {
  const off = (condition: string) => ({ actor: {} as Actor, condition, on: false, userId: "anna" });
  assert.deepEqual(stepForToggle(birthright, off("prone"), false), { do: "stand" });
  assert.equal(stepForToggle(birthright, off("stunned"), false), null);
  assert.equal(stepForToggle(novus, off("prone"), false), null);
  const allowed = ["exert", "slept", "override"].map((step) => isPlayerStep(novus, step));
  assert.deepEqual(allowed, [false, true, false]);
});
