import assert from "node:assert/strict";
import { test } from "node:test";
import {
  say,
  sayChance,
  sayNames,
  useRulesetWords,
  withWords,
} from "../../../foundry-module/src/words";

test("the ruleset's words come first, then the module's, then another ruleset's", () => {
  useRulesetWords(() => ({ "short.hp": "Vigour" }));
  const other = { "short.hp": "Hits", "step.damage": "Hurt", "step.bind": "Bind" };
  const sayAll = () => Object.keys(other).map((key) => say(key));
  assert.deepEqual(withWords(other, sayAll), ["Vigour", "Damage", "Bind"]);
  assert.deepEqual(sayAll(), ["Vigour", "Damage", "step.bind"]);
});

test("only a certainty is shown as 0% or 100%", () => {
  const chances = [0, 0.004, 0.005, 0.994, 0.996, 1];
  assert.deepEqual(chances.map(sayChance), ["0%", "<1%", "1%", "99%", ">99%", "100%"]);
});

test("equal names are counted, and those after the third name are summed", () => {
  assert.equal(sayNames(["Orc", "Ada", "Orc", "Bo"]), "Orc × 2, Ada, Bo");
  assert.equal(sayNames(["Ada", "Bo", "Cy", "Orc", "Orc"]), "Ada, Bo, Cy and 2 more");
});
