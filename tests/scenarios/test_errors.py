"""A file that cannot be understood is status 2, with the place and the cause."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bleedout_bridge.cli import app
from bleedout_rules import RULESETS
from tests.rules.strategies import SHEETS, STEPS
from tests.scenarios.test_spelling import CLEAN

HEAD = "ruleset: birthright\ncreatures:\n  ann:\n    hp: 20\n"
STEP = f"{HEAD}steps:\n  - do: damage\n    who: ann\n    amount: 1\n"


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("# nothing", ": It is empty."),
        ("[]", ", line 1: A scenario must be a map of names to values, not a list."),
        ("steps: []", f", line 1: A scenario needs 'ruleset': {' or '.join(RULESETS)}."),
        ("\nruleset: novos", ", line 2: There is no ruleset 'novos'. Did you mean 'novus'?"),
        (f"{HEAD}stepz:", ", line 5: A scenario has no 'stepz'. Did you mean 'steps'?"),
        (
            f"{HEAD}options:\n  natural_save: yes",
            ", line 6: the list of options has no 'natural_save'. Did",
        ),
        (
            f"{HEAD}    frot: 3",
            ", line 5: Creature 'ann': the sheet has no 'frot'. Did you mean 'fort'?",
        ),
        (
            f"{HEAD}    fort: yes",
            ", line 5: Creature 'ann': fort in the sheet must be a whole number",
        ),
        (
            f"{HEAD}    fort: 1,5",
            ", line 5: Creature 'ann': fort in the sheet must be a whole number, not '1,5'",
        ),
        (f"{HEAD}  bob:\n    con: 3", ", line 5: Creature 'bob': the sheet needs 'hp'"),
        (
            f"{HEAD}  bob: 3",
            ", line 5: A creature's sheet must be a map of names to values, not 3.",
        ),
        (f"{HEAD}    HP: 3", ", line 5: 'HP' is given twice, first on line 4."),
        (f"{HEAD}  ann: {{hp: 3}}", ", line 5: 'ann' is given twice, first on line 3."),
        (f"{HEAD}steps: {{do: advance}}", ", line 5: steps must be a list"),
        (f"{STEP}  - advance", ", line 9: Step 2 must be a map of names to values, not 'advance'."),
        (f"{STEP}    amount: 2", ", line 9: 'amount' is given twice, first on line 8."),
        (
            f"{STEP}    expcet: {{}}",
            ", line 9: Step 1: damage has no 'expcet'. Did you mean 'expect'?",
        ),
        (
            f"{STEP}    expect:\n      wuond: x",
            ", line 10: Step 1: expect has no 'wuond'. Did you mean 'wound'?",
        ),
        (
            f"{STEP}    expect: {{hp: lots}}",
            ", line 9: Step 1: hp in expect must be a whole number",
        ),
        (f"{STEP}    expect: refused", ", line 9: Step 1: expect must be a map"),
        (
            f"{STEP}    dice:\n      - 3\n      - 0",
            ", line 11: Step 1: dice in damage must be at least 1",
        ),
        (
            f"{STEP}  - {{do: exert, who: anne}}",
            ", line 9: Step 2: There is no creature 'anne'. Did you mean 'ann'?",
        ),
        (f"{STEP}  - {{do: exert}}", ", line 9: Step 2: exert needs 'who'"),
        (
            f"{STEP}  - {{do: remove, who: [ann, ann]}}",
            ", line 9: Step 2: There is no creature 'ann'",
        ),
        (
            f"{STEP}  - {{do: stabilize, who: ann}}",
            ", line 9: Step 2: Birthright has no step 'stabilize'",
        ),
        (
            f"{STEP}  - {{do: exert",
            ", line 9: This is not valid YAML: did not find expected ',' or '}',"
            " in '  - {do: exert'.",
        ),
        (f"{HEAD} fort: 3", ", line 5: This is not valid YAML"),
        (f"{HEAD}name: “Scar #2”", ", line 5: A comma or a # cuts '“Scar' short"),
        (f"{HEAD}\x00", ", line 5: This is not valid YAML"),
        (f"{HEAD}  zoë: {{hp: 1}}".encode("cp1252"), ", line 5: This is not UTF-8 text"),
        (f"{HEAD}---\n{HEAD}", ", line 6: A file holds one scenario"),
        (f"{HEAD}  [a]: {{hp: 1}}", ", line 5: A key must be a name"),
        ("steps: &loop [*loop]", ", line 1: No anchor 'loop' is complete before here."),
    ],
)
def test_the_place_and_the_cause(run, content, error):
    result = run(content)
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(f"file{error}")


def test_a_fault_that_only_play_can_find(run):
    result = run(f"{STEP}  - {{do: sheet, who: ann, sheet: {{hp: null}}}}")
    assert result.status == 2
    assert result.err.startswith("file, line 9: Step 2: the sheet needs 'hp'")


def test_a_missing_file(tmp_path):
    result = CliRunner().invoke(app, ["play", str(tmp_path / "gone.yaml")])
    assert result.exit_code == 2
    assert "gone.yaml: It cannot be opened" in result.stderr


def doubling_aliases():
    rows = [f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 20)}]" for n in range(8)]
    return "\n".join(["steps:", "  - &a0 x", *rows])


def nesting_aliases():
    return "\n".join(["steps:", "  - &a0 x", *(f"  - &a{n + 1} [*a{n}]" for n in range(2000))])


def crowd(size):
    return f"ruleset: birthright\ncreatures: {json.dumps({n: {'hp': 9} for n in range(size)})}\n"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "#" * ((24 << 20) + 1), "at most 24 MiB"),
        (lambda: "- " * 1_000_000, "nest at most 12 deep"),
        (nesting_aliases, "nest at most 12 deep"),
        (lambda: f"steps: [&a {'x' * 10**6}{', *a' * 90_000}]", "24 MiB, aliases expanded"),
        (lambda: f"steps: [&a {{{'x' * 1000}: 1}}{', *a' * 90_000}]", "24 MiB, aliases expanded"),
        (doubling_aliases, "at most 1,000,000 values"),
        (lambda: f"{HEAD}steps: [{'x,' * 100_001}]", "at most 100,000 steps"),
        (lambda: crowd(1001), "at most 1,000 creatures"),
        (lambda: f"{crowd(1000)}steps: [{{do: rest, days: 3660}}]", "too long"),
        (lambda: f"{crowd(1000)}steps: [{'{do: exert, who: 1},' * 1000}]", "too long"),
        (lambda: f"{HEAD}  {'x' * 201}: {{hp: 1}}", "at most 200 characters"),
        (lambda: f"{HEAD}    fort: {'9' * 5000}", "must be a whole number"),
    ],
)
def test_limits(run, make, cause):
    result = run(make())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert len(result.err) < 300


def test_the_limit_on_random_rolls(run, monkeypatch):
    monkeypatch.setattr("bleedout_bridge.scenario.limits.RANDOM_ROLLS", 50)
    scenario = f"{HEAD}    current_hp: -1\n    fort: -99\nsteps: [{{do: rest, days: DAYS}}]"
    assert run(scenario.replace("DAYS", "50")).status == 0
    assert "at most 50 random rolls" in run(scenario.replace("DAYS", "51")).err


@pytest.mark.parametrize(("sheet", "most"), [("first_aid: 1", 20), ("current_hp: -1", 200)])
def test_the_limits_on_odds(run, sheet, most):
    def odds(size):
        add = f"{{do: add, who: {list(range(size))}, sheet: {{hp: 9, {sheet}}}}}"
        return run(f"ruleset: novus\nsteps: [{add}]", command="odds")

    assert odds(most).status == 0
    assert "at most 200 creatures at risk and 20 healers" in odds(most + 1).err


def assert_answered(result):
    assert result.status in (0, 1, 2)
    assert result.err.startswith("file") == (result.status != 0)
    assert "\x1b" not in result.out + result.err


SCRAPS = st.sampled_from(
    [*"{}[]:,-'\"#&*!|>?%@\n\t\\\x1b\x85", "<<: ", "&a ", "*a", "\n---\n", "1e99"]
)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), SCRAPS | st.text()), max_size=3
    )
)
def test_a_mangled_file_gets_an_answer(run, edits):
    text = CLEAN
    for place, cut, scrap in edits:
        text = text[:place] + scrap + text[place + cut :]
    assert_answered(run(text))


@given(st.binary())
def test_any_bytes_get_an_answer(run, content):
    assert_answered(run(content))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=80)
@given(st.sampled_from(list(RULESETS)), st.sampled_from(["play", "odds"]), st.data())
def test_any_value_in_any_field_gets_an_answer(run, ruleset, command, data):
    sheet = data.draw(SHEETS[ruleset])
    steps = [step | {"who": "it"} for step in data.draw(st.lists(STEPS[ruleset], max_size=4))]
    scenario = {"ruleset": ruleset, "creatures": {"it": sheet}, "steps": steps}
    assert run(json.dumps(scenario), "--seed", "1", command=command).status == 0
    spoilt = data.draw(st.sampled_from([*steps, sheet, scenario]))
    spoilt[data.draw(st.sampled_from([*spoilt, "dice", "expect", "options"]))] = data.draw(VALUES)
    assert_answered(run(json.dumps(scenario), "--seed", "1", command=command))
