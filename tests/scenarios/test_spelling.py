"""However a person writes it, a file gives the clean file's result."""

import json

import pytest
import yaml

CLEAN = """\
ruleset: birthright
options: {light_trauma: every_blow, natural_saves: true}
creatures:
  ann: {hp: 10, fort: 5, size: small, temp_hp: 2}
  bob: {hp: 10, fort: -1, con: null}
steps:
  - {do: damage, who: ann, amount: 20, dice: [10, 13], expect: {conditions: [bleeding, stunned]}}
  - {do: start_turn, who: ann}
"""


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("start_turn", "Start Turn"),
        ("start_turn", "start-turn"),
        ("ruleset: birthright", "Ruleset: BIRTHRIGHT"),
        ("light_trauma: every_blow", "Light Trauma: Every blow"),
        ("temp_hp", "Temp-HP"),
        ("who: ann", "Who: ANN"),
        ("who: ann", "who: [' Ann']"),
        ("fort: 5", "fort: +5"),
        ("fort: 5", 'fort: "+5"'),
        ("fort: 5", "fort: 5.0"),
        ("hp: 10", "hp: 010"),
        ("fort: -1", "fort: −1"),
        ("size: small", "size: sm"),
        ("size: small", "size: Small"),
        ("con: null", "con: None"),
        ("con: null", "con: ~"),
        ("true", "Yes"),
        ("[bleeding, stunned]", "[Stunned, Bleeding]"),
        ("who: ann}", "who: ann, dice: , expect: }"),
        ("\n", "\r\n"),
        ("\n  ", "\n\t"),
        ("who: ann", "“who”: \u2018ann’"),
        ("ruleset", "name: No\ndescription: 1.50\nruleset"),
        (": ", ":\xa0"),
        ("  - ", "\xa0\xa0-\xa0"),
        ("ruleset", "\ufeff# A comment\n---\nruleset"),
        ("who: ann}\n", "who: ann}\n---\n"),
        ("bob: {hp: 10,", "bob: {<<: [{hp: 10}, {hp: 99, fort: 9}],"),
    ],
)
def test_spellings(run, clean, typed):
    assert clean in CLEAN
    expected = run(CLEAN, "--json")
    assert (expected.status, len(expected.lines)) == (0, 2)
    assert run(CLEAN.replace(clean, typed), "--json") == expected


def test_utf16_and_json(run):
    assert run(CLEAN.encode("utf-16")) == run(CLEAN)
    assert run(json.dumps(yaml.safe_load(CLEAN), indent="\t")) == run(CLEAN)
    copied = f"```json\n// From the forum\n{json.dumps(yaml.safe_load(CLEAN))}\n```\n"
    assert run(copied) == run(f"```yaml\n{CLEAN}```") == run(CLEAN)


@pytest.mark.parametrize(
    ("key", "wp"), [("dim", 4), ("sm", 8), ("med", 10), ("lg", 12), ("grg", 16), ("col", 18)]
)
def test_foundrys_size_keys(run, key, wp):
    result = run(f"ruleset: birthright\ncreatures: {{it: {{hp: 1, size: {key}}}}}")
    assert f"WP {wp}/{wp}" in result.out


@pytest.mark.parametrize(
    "name", ["No", "007", "1e3", "None", "2024-01-01", "Ярослав", "龍", "Old Tom"]
)
def test_a_creature_keeps_its_name(run, name):
    result = run(
        f"ruleset: novus\ncreatures:\n  {name}: {{hp: 5}}\n"
        f"steps:\n  - {{do: damage, who: {name}, amount: 1}}",
        "--json",
    )
    assert result.lines[0]["creatures"][name]["hp"] == 4


def test_json_escapes_spell_any_name(run):
    name = "🐉 \\ud83d\\udc09"
    scenario = {"ruleset": "novus", "creatures": {name: {"hp": 5}}, "steps": [{"do": "advance"}]}
    assert list(run(json.dumps(scenario), "--json").lines[0]["creatures"]) == [name]


def test_letter_case_matters_where_it_tells_two_creatures_apart(run):
    scenario = "ruleset: novus\ncreatures: {Orc: {hp: 5}, orc: {hp: 6}}\nsteps:\n- do: damage\n"
    assert run(f"{scenario}  who: orc\n  amount: 1\n  expect: {{hp: 5}}").status == 0
    assert run(f"{scenario}  who: ORC\n  amount: 1").status == 2


def test_aliases_share_a_sheet(run):
    result = run("ruleset: novus\ncreatures: {a: &orc {hp: 5}, b: *orc, c: {<<: *orc, hp: 6}}")
    assert result.out.splitlines()[1:] == ["    a: HP 5/5", "    b: HP 5/5", "    c: HP 6/6"]


def test_free_text_single_values_and_either_spelling_of_stabilise(run):
    result = run("""\
ruleset: novus
creatures: {it: {hp: 5, current_hp: 0}}
steps:
  - {do: stat_damage, who: it, stat: Inner Eye, amount: 1, expect: {stat_damage: {Inner eye: 1}}}
  - {do: override, who: it, set: {bleeds: 2}, reason: No, expect: {bleeds: 2}}
  - {do: Stabilise, who: it, skill: 0, dice: [2, 2]}
  - {do: override, who: it, fate: stabilize, expect: {bleeds: []}}
""")
    assert (result.status, result.err) == (0, "")
    assert "reason: No" in result.out


def test_an_injury_keeps_its_name_in_the_table_in_steps_and_in_what_is_expected(run):
    result = run("""\
ruleset: novus
options: {injuries: {table: [{name: No}, {name: Half-Deaf}]}}
creatures: {it: {hp: 5}}
steps:
  - {do: injure, who: it, name: No, expect: {injuries: No}}
  - {do: swap_injury, who: it, name: no, to: Half-Deaf, expect: {injuries: [Half-Deaf]}}
  - {do: write_injury, who: it, name: 007, text: Yes, effects: {conditions: On}}
  - {do: mend, who: it, name: Half-Deaf, expect: {injuries: [007]}}
""")
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize("stat", ["Größe", "ΣΘΈΝΟΣ", "ﬁnesse", "Constitution"])
def test_a_stat_has_the_same_name_in_a_step_and_in_what_is_expected(run, stat):
    step = {"do": "stat_damage", "who": "it", "stat": stat, "amount": 1}
    steps = [step | {"expect": {"stat_damage": {stat: 1}}}]
    result = run(json.dumps({"ruleset": "novus", "creatures": {"it": {"hp": 5}}, "steps": steps}))
    assert (result.status, result.err) == (0, "")
