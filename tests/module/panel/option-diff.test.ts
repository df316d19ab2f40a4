import assert from "node:assert/strict";
import { test } from "node:test";
import { optionDiff } from "../../../foundry-module/src/panel/parts/option-diff";
import { presetOf } from "../../../foundry-module/src/panel/tabs/settings/presets";
import { birthright, fifth, third } from "../manifests";

const NO_EFFECTS = { str: 0, dex: 0, int: 0, wis: 0, cha: 0, speed: 1, conditions: [] };
const entry = (name: string, fields = {}) => ({
  ...{ name, text: "", days: null, cured_by: null, effects: NO_EFFECTS, weight: 1, types: [] },
  ...fields,
});
const rules = (table: unknown[], fields = {}) => ({ when: [], save: null, table, ...fields });
const injuryDiff = (from: unknown, to: unknown) =>
  optionDiff(fifth, { injuries: from }, { injuries: to });

test("an option is worded by its own ruleset, whichever is in play", () => {
  const { words } = third;
  assert.deepEqual(optionDiff(third, third.default_options, { death_at: 10, minions: true }), [
    `${words["option.death_at"]}: ${words["death_at.con"]} → 10`,
    `${words["option.minions"]}: No → Yes`,
  ]);
  const [line] = optionDiff(birthright, birthright.default_options, { penalties: [1, 2, 3] });
  assert.match(String(line), /: 2, 4, 8 → 1, 2, 3$/);
});

test("a change to the injury table is told entry by entry", () => {
  const [limp, scar] = [entry("Limp", { days: 7 }), entry("Scar")];
  const worse = entry("Limp", { days: 9, text: "Slow.", effects: { ...NO_EFFECTS, dex: -2 } });
  assert.deepEqual(
    injuryDiff(rules([limp, scar]), rules([worse, entry("Ear")], { when: ["down"], save: 12 })),
    [
      "Injuries come from: the GM alone → going down",
      "DC of the save against an injury: none → 12",
      "Injury added: Ear",
      "Injury removed: Scar",
      "Limp: other text; days of rest 7 → 9; Dexterity 0 → −2",
    ],
  );
  assert.deepEqual(injuryDiff(rules([limp, scar]), rules([scar, limp])), [
    "The injuries are in another order.",
  ]);
  assert.deepEqual(injuryDiff(rules([limp, scar]), null), ["Lasting injuries are turned off."]);
  assert.deepEqual(injuryDiff(undefined, null), []);
});

test("a long table is summed up", () => {
  const table = (fields = {}) => Array.from({ length: 500 }, (_, n) => entry(`${n}`, fields));
  assert.match(String(injuryDiff(null, rules(table()))[1]), /^500 injuries added: 0, .* 488 more$/);
  const edited = injuryDiff(rules(table()), rules(table({ weight: 2 })));
  assert.deepEqual(edited.slice(11), ["11: weight 1 → 2", "488 more injuries changed"]);
});

test("a preset is in play whatever the injuries and the fate of ordinary foes", () => {
  const own = { ...fifth.default_options, minions: false, injuries: rules([]) };
  assert.equal(presetOf(fifth, own)?.name, "as_written");
  assert.equal(presetOf(fifth, { ...own, ...fifth.presets[1]?.options })?.name, "gritty");
  assert.equal(presetOf(fifth, { ...own, death_save_dc: 11 }), undefined);
});
