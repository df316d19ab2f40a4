import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PAIR = "ruleset: birthright\ncreatures: {ann: {hp: 20, fort: 2}, bob: {hp: 60}}\nsteps:\n"


def example(name):
    return (EXAMPLES / f"{name}.yaml").read_bytes()


@pytest.mark.parametrize("name", sorted(file.stem for file in EXAMPLES.glob("*.yaml")))
@pytest.mark.parametrize("command", ["play", "odds"])
def test_every_example_holds(run, name, command):
    result = run(example(name), command=command)
    assert (result.status, result.err) == (0, "")


def test_the_account_gives_the_rule_the_roll_the_target_and_the_result(run):
    steps = "- {do: damage, who: ann, amount: 26, dice: [13, 9]}\n- {do: stand, who: ann}"
    standing = (
        "    ann: HP 0/20, WP 4/10, penalty -8; serious, bleeding, prone, stunned;"
        " Fortitude DC 18 in 10 minutes"
    )
    assert run(PAIR + steps).out.splitlines() == [
        "Birthright",
        "    ann: HP 20/20, WP 10/10; unhurt",
        "    bob: HP 60/60, WP 10/10; unhurt",
        "",
        "1. damage: ann (amount: 26)",
        "    B3     ann takes 26 damage.",
        "    B2     ann’s wound level is now Serious.",
        "    B4     ann shrugs off massive damage.",
        "             Fortitude 1d20 (13) + 2 = 15 against 15: passed",
        "    B5     ann falls prone.",
        "             Fortitude 1d20 (9) + 2 = 11 against 18: failed",
        "    B6     Morale: a foe as hurt as ann usually goes down and stays down.",
        standing,
        "",
        "2. stand: ann",
        "    B5     Refused: ann is stunned, and must wait until that ends.",
        standing,
    ]


def test_json_is_a_line_a_step_with_every_creature(run):
    steps = "- {do: damage, who: bob, amount: 25, dice: [15]}\n- {do: stand, who: bob}"
    hit, refusal = run(PAIR + steps, "--json").lines
    assert (hit["step"], hit["refused"], refusal["step"]) == (1, None, 2)
    assert refusal["refused"] == "bob is not prone, so has no need to stand."
    assert {who: view["hp"] for who, view in hit["creatures"].items()} == {"ann": 20, "bob": 35}
    save = hit["events"][-1]
    assert (save["rule"], save["who"], save["roll"]["faces"]) == ("B4", "bob", [15])


def test_a_seed_repeats_the_dice(run):
    scenario = PAIR + "- {do: override, who: ann, set: {wp: 5}}\n- {do: rest, days: 20}"
    first, again, other = (run(scenario, "--seed", seed).out for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{do: advance, expect: {hp: 20}}", "bob: expected hp 20, but it is 60."),
        (
            "{do: damage, who: ann, amount: 11, expect: {conditions: []}}",
            "ann: expected conditions [], but it is [staggered].",
        ),
        ("{do: exert, who: ann, expect: {refused: true}}", "The step was not refused"),
        ("{do: stand, who: ann, expect: {refused: false}}", "The step was refused"),
        ("{do: remove, who: ann, expect: {hp: 20}}", "ann has left the game"),
    ],
)
def test_a_failed_expectation_is_status_1_and_play_goes_on(run, step, cause):
    result = run(f"{PAIR}- {step}\n- {{do: advance}}", "--json")
    assert (result.status, len(result.lines)) == (1, 2)
    assert result.err.startswith(f"file, line 4: Step 1: {cause}")


@pytest.mark.parametrize("command", ["play", "odds"])
@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("[]", "Too few dice: the 1d20 roll for massive damage needs another d20."),
        ("[15, 1]", "Too many dice: 1 left unused."),
        ("[14, 7]", "A d6 cannot show 7 (the 1d6 roll for shock)."),
    ],
)
def test_dice_that_do_not_fit_are_status_1_and_stop_play(run, dice, cause, command):
    steps = f"- {{do: damage, who: bob, amount: 25, dice: {dice}}}\n- {{do: advance}}"
    result = run(PAIR + steps, "--json", command=command)
    assert (result.status, result.out) == (1, "")
    assert result.err == f"file, line 4: Step 1: {cause} Play stops here.\n"


def test_creatures_come_and_go(run):
    steps = """\
- {do: add, who: [cy, di], sheet: {hp: 9, current_hp: 4}, expect: {hp: 4, wound: light}}
- {do: add, who: ann, sheet: {hp: 1}, expect: {refused: true, hp: 20}}
- {do: remove, who: [ann, di]}
"""
    result = run(PAIR + steps, "--json")
    assert (result.status, list(result.lines[-1]["creatures"])) == (0, ["bob", "cy"])


def test_a_long_history(run):
    turn = '  - {"do": "advance", "who": "it", "rounds": 1, "dice": []}\n'
    result = run(
        "ruleset: novus\nsteps:\n  - {do: add, who: it, sheet: {hp: 50000}}\n"
        "  - {do: damage, who: it, amount: 0, bleed: 2}\n"
        f"{turn * 5_000}  - {{do: start_turn, who: it, expect: {{hp: 40000}}}}"
    )
    assert (result.status, result.err) == (0, "")


def test_odds_compare_the_choices_and_suggest_the_healers(run):
    lines = run(example("birthright-who-gets-the-healer"), command="odds").out.splitlines()
    assert lines[1:4] == [
        "      7.7%  survives as things stand",
        "      7.7%  alone",
        "     98.9%  helped by priest",
    ]
    assert "    >99.9%  helped by priest" in lines
    assert lines[-2:] == ["To save the most:", "    priest helps aldric, then mira"]


def test_odds_as_json_count_tending_that_goes_on(run):
    scenario = example("birthright-who-gets-the-healer") + b"  - {do: tend, who: aldric, heal: 14}"
    (odds,) = run(scenario, "--json", command="odds").lines
    assert (round(odds["aldric"]["survives"], 2), odds["priest"]["survives"]) == (0.99, 1)


def test_a_name_stays_text(run):
    name = "[red]\x1b[2J\u202e\n{amount}"
    scenario = {"ruleset": "novus", "creatures": {name: {"hp": 5}}}
    scenario["steps"] = [{"do": "damage", "who": name, "amount": 1, "expect": {"hp": 5}}]
    result = run(json.dumps(scenario))
    shown = "[red]\\u001b[2J\\u202e\\u000a{amount}"
    assert f"{shown} takes 1 damage." in result.out
    assert f"{shown}: expected hp 5" in result.err
    assert list(run(json.dumps(scenario), "--json").lines[0]["creatures"]) == [name]


def test_output_survives_a_windows_code_page(tmp_path):
    file = tmp_path / "scenario.yaml"
    file.write_text("ruleset: novus\ncreatures: {Ярослав 龍: {hp: 5}}", encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "bleedout_bridge", "play", file],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "Ярослав 龍: HP 5/5" in result.stdout.decode()
