import assert from "node:assert/strict";
import { test } from "node:test";
import { lineOf, noteOf } from "../../../foundry-module/src/chat/line";
import { isNews } from "../../../foundry-module/src/chat/news";
import { event, outcome, roll } from "./outcome";

const facts = { injury_name: "Limp" };

test("an injury is news however slight the blow, and an NPC's line has only its name", () => {
  const events = [
    event("injury_not_avoided", { roll: roll("creature") }),
    event("injured", { facts, roll: roll("creature") }),
  ];
  const struck = outcome({ injuries: ["Limp"] }, { player: false, events });
  assert.equal(isNews(struck, "action"), true);
  const { story, injuries } = lineOf(struck, "action", "Goblin");
  assert.deepEqual([story, injuries], [[{ text: "Injured: Limp." }], ["Limp"]]);
});

test("an NPC's save and its days left make no card", () => {
  const saved = event("injury_avoided", { roll: roll("creature") });
  assert.equal(isNews(outcome({}, { player: false, events: [saved] }), "action"), false);
  const events = [event("injury_healing", { facts: { ...facts, count: 3 } })];
  const rested = outcome({}, { player: false, events });
  assert.deepEqual([isNews(rested, "rest"), noteOf(rested, "rest", "Goblin")], [false, null]);
  assert.equal(isNews({ ...rested, player: true }, "rest"), true);
});

test("the day on which an injury heals is not folded away with a rest's rolls", () => {
  const events = [
    event("care_helped", { facts: { day: 1 } }),
    event("injury_healed", { facts: { ...facts, day: 2 } }),
    event("unhurt"),
  ];
  const { story } = lineOf(outcome({}, { events }), "rest", "Aldric");
  assert.deepEqual(
    story.map(({ folded }) => folded),
    [true, false, false],
  );
});
