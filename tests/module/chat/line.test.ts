import assert from "node:assert/strict";
import { test } from "node:test";
import { withLine } from "../../../foundry-module/src/chat/card";
import { foundryRoll } from "../../../foundry-module/src/chat/dice";
import { type Line, lineOf, noteOf } from "../../../foundry-module/src/chat/line";
import { useRulesetWords } from "../../../foundry-module/src/words";
import { birthright } from "../manifests";
import { event, outcome, roll } from "./outcome";

useRulesetWords(() => birthright.words);

const blow = event("damaged", { facts: { amount: 10 } });
const texts = (line: Line | null) => line?.story.map(({ text }) => text);
const folds = ({ story }: Line) => story.map(({ folded }) => folded);

test("a character's line has badges and a story, without the GM's hints", () => {
  const events = [event("joined"), blow, event("wound_worsened"), event("morale_shaken")];
  const hit = outcome({ wound: "moderate", conditions: ["stunned"] }, { events });
  const line = lineOf(hit, "action", "Aldric");
  assert.deepEqual(texts(line), ["Aldric takes 10 damage."]);
  assert.deepEqual(line.badges, [
    { text: "Moderate", tone: "hurt" },
    { text: "Stunned", tone: "plain" },
  ]);
});

test("an NPC's line holds nothing of its events", () => {
  const events = [{ ...blow, roll: roll("creature") }, event("act_failed")];
  const hit = outcome({ hp: 1 }, { player: false, events });
  assert.deepEqual(lineOf(hit, "action", "Goblin").story, []);
  assert.deepEqual(lineOf(hit, "time", "Goblin").story, [{ text: "Loses blood." }]);
  assert.deepEqual(lineOf(hit, "attempt", "Goblin").story, [{ text: "The action fails." }]);
});

test("a healer's dice are shown only if the healer is a player character", () => {
  const events = [{ ...blow, roll: roll("healer") }];
  const shown = (healerIsPlayer: boolean) =>
    lineOf(outcome({}, { events, healerIsPlayer }), "action", "Aldric").story[0]?.roll;
  assert.equal(shown(false), null);
  assert.deepEqual(shown(true), roll("healer"));
});

test("an event's public words take the place of those that give away the odds", () => {
  const events = [event("lethal_roll_too_risky")];
  const [text = ""] = texts(lineOf(outcome({}, { events }), "rest", "Aldric")) ?? [];
  assert.match(text, /^Aldric skips the roll against lethal damage, which is likelier to kill/);
});

test("a long story is folded but for its last sentence, and sooner for time", () => {
  const story = (count: number, occasion: "time" | "action") =>
    folds(
      lineOf(
        outcome({}, { events: Array.from({ length: count }, () => ({ ...blow })) }),
        occasion,
        "Aldric",
      ),
    );
  assert.deepEqual(story(3, "time"), [false, false, false]);
  assert.deepEqual(story(4, "time"), [true, true, true, false]);
  assert.equal(story(8, "action").includes(true), false);
  assert.equal(story(9, "action").filter(Boolean).length, 8);
});

test("a rest folds its days, and not its obstacle or its summary", () => {
  const day = { facts: { day: 1 } };
  const events = [event("recovered", day), event("wound_needs_rest", day), event("rested")];
  assert.deepEqual(folds(lineOf(outcome({}, { events }), "rest", "Aldric")), [true, false, false]);
});

test("a story keeps its last sixty sentences, and counts the rest", () => {
  const events = Array.from({ length: 62 }, () => ({ ...blow }));
  const { story } = lineOf(outcome({}, { events }), "action", "Aldric");
  assert.equal(story.length, 61);
  assert.equal(story[0]?.text, "2 earlier events are in the GM’s history.");
});

test("a refusal is worded only for a character, and only if it can name nobody else", () => {
  const note = (player: boolean, refusal = event("refused_dead", { refused: true })) =>
    texts(noteOf(outcome({}, { player, events: [refusal] }), "action", "Aldric"));
  assert.match(String(note(true)), /^Aldric is dead/);
  assert.deepEqual(note(false), []);
  const facts = { healer: "Rhuobhe" };
  assert.deepEqual(
    note(true, event("refused_healer", { rule: "table", refused: true, facts })),
    [],
  );
  assert.equal(note(true, blow), undefined);
});

test("a downtime that is held back from someone is not said to have had no effect", () => {
  const events = [event("time_held", { rule: "table", facts: { seconds: 86_400 } })];
  assert.equal(noteOf(outcome({}, { events }), "rest", "Aldric"), null);
});

test("a later entry adds to a creature's line, and a repeated one changes nothing", () => {
  const line = lineOf(outcome({}, { events: [blow] }), "action", "Aldric");
  const lines = [{ ...line, seq: 4 }];
  assert.equal(withLine(lines, { ...line, seq: 4 }), lines);
  assert.deepEqual(
    withLine(lines, { ...line, seq: 5 }).map(({ story }) => story.length),
    [2],
  );
});

test("a roll's formula makes up the difference between its faces and its total", () => {
  const formula = (total: number) =>
    JSON.parse(foundryRoll({ ...roll("creature"), total })).formula;
  assert.deepEqual([9, 7, 4].map(formula), ["1d20 + 2", "1d20", "1d20 - 3"]);
});
