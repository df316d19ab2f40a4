import assert from "node:assert/strict";
import { test } from "node:test";
import { isNews, occasionOf } from "../../../foundry-module/src/chat/news";
import { birthright } from "../manifests";
import { event, outcome, roll } from "./outcome";

const NPC = { player: false };

test("an entry's occasion follows from its steps, housekeeping aside", () => {
  for (const [steps, occasion] of [
    [["track", "sheet", "settings"], "housekeeping"],
    [["track", "clock", "end_turn"], "time"],
    [["override"], "override"],
    [["override", "damage"], "action"],
    [["clock", "slept"], "rest"],
    [["exert", "attacked"], "attempt"],
    [["answer"], "action"],
  ] as const)
    assert.equal(occasionOf(birthright, { steps: [...steps] }), occasion, String(steps));
});

test("a scratch is not news, and a worse wound or a condition is", () => {
  assert.equal(isNews(outcome({ hp: 7, wound: "minor" }), "action"), false);
  assert.equal(isNews(outcome({ hp: 3, wound: "light" }), "action"), true);
  assert.equal(isNews(outcome({ conditions: ["prone"] }), "action"), true);
});

test("harm or treatment that the hit point bar cannot show is news", () => {
  for (const change of [{ wp: 13 }, { lethal: 1 }, { treated: true }])
    assert.equal(isNews(outcome(change), "action"), true);
  assert.equal(isNews(outcome({ hp: 0 }, {}, "novus"), "action"), false);
  assert.equal(isNews(outcome({ hp: -1 }, {}, "novus"), "action"), true);
  assert.equal(isNews(outcome({ bleeds: [2] }, {}, "novus"), "action"), true);
});

test("an NPC's regeneration is news only when its icons change", () => {
  const troll = { ...NPC, events: [event("regenerated")] };
  assert.equal(isNews(outcome({ wp: 13 }, troll), "action"), false);
  assert.equal(isNews(outcome({ wp: 13, conditions: ["stable"] }, troll), "action"), true);
});

test("a creature with no wound points has lost none", () => {
  const undead = outcome({ wp: null, max_wp: null }, { before: undefined });
  assert.equal(isNews(undead, "action"), false);
});

test("housekeeping is never news", () => {
  assert.equal(isNews(outcome({ conditions: ["dead"] }), "housekeeping"), false);
});

test("an override is news if it changes a major condition or lets a waiting step go on", () => {
  assert.equal(isNews(outcome({ wp: 3, conditions: ["stunned"] }), "override"), false);
  assert.equal(isNews(outcome({ conditions: ["unconscious"] }), "override"), true);
  assert.equal(isNews(outcome({}, { resumed: true }), "override"), true);
});

test("time tells of an NPC only what its token shows", () => {
  const events = [event("bled", { roll: roll("creature") })];
  assert.equal(isNews(outcome({ wp: 13 }, { ...NPC, events }), "time"), false);
  assert.equal(isNews(outcome({ hp: 6 }, NPC), "time"), true);
  assert.equal(isNews(outcome({ conditions: ["dead"] }, NPC), "time"), true);
  assert.equal(isNews(outcome({ wp: 13 }), "time"), true);
  assert.equal(isNews(outcome({}, { events }), "time"), true);
});

test("a rest is news if it changes hit points, or if something kept a character from healing", () => {
  const events = [event("wound_needs_complete_rest")];
  assert.equal(isNews(outcome({}), "rest"), false);
  assert.equal(isNews(outcome({ hp: 9 }), "rest"), true);
  assert.equal(isNews(outcome({}, { events }), "rest"), true);
  assert.equal(isNews(outcome({}, { ...NPC, events }), "rest"), false);
});

test("a failed attempt is news, but an attack on a corpse is not", () => {
  const attempt = (...events: ReturnType<typeof event>[]) =>
    isNews(outcome({}, { events }), "attempt");
  assert.equal(attempt(event("act_failed")), true);
  assert.equal(attempt(event("refused_unconscious", { refused: true })), true);
  assert.equal(attempt(event("refused_dead", { refused: true })), false);
});
