"""The words. Every step in the other tests also checks its keys and blanks against them."""

import re
from pathlib import Path
from typing import get_args

import pytest

import bleedout_rules
from bleedout_rules import RULESETS, RollRequest, words
from bleedout_rules.birthright import sheet
from bleedout_rules.birthright.ability_damage import Ability
from bleedout_rules.birthright.healing import SpellName
from bleedout_rules.birthright.wound_level import Wound
from bleedout_rules.core.events import Event
from bleedout_rules.core.manifest import Activity


def names(prefix):
    return {key.partition(".")[2] for key in words.templates() if key.startswith(f"{prefix}.")}


@pytest.mark.parametrize(
    ("prefix", "used"),
    [
        ("ability", get_args(Ability)),
        ("activity", get_args(Activity)),
        ("condition", [name for rules in RULESETS.values() for name in rules.conditions]),
        ("size", get_args(sheet.Size)),
        ("spell", [*get_args(SpellName), "other"]),
        ("wound", [wound.id for wound in Wound]),
        ("ruleset", RULESETS),
        (
            "sheet",
            [
                "current_hp",
                "temp_hp",
                *(n for r in RULESETS.values() for n in r.sheet_model.model_fields),
            ],
        ),
        ("step", [do for rules in RULESETS.values() for do in rules.rules]),
        ("option", [name for rules in RULESETS.values() for name in rules.parse_options({})]),
    ],
)
def test_every_name_has_words_and_no_words_lack_a_name(prefix, used):
    assert names(prefix) == set(used)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_a_ruleset_has_words_for_every_label_and_the_library_agrees_with_its_story(rules):
    assert rules.manifest.words == rules.own_words
    story = ("event.", "ends.", "deadline.")
    told = {key: text for key, text in rules.own_words.items() if key.startswith(story)}
    assert {key: words.templates()[key] for key in told} == told


@pytest.mark.parametrize("prefix", ["event", "purpose", "deadline", "check"])
def test_no_words_are_left_unused(prefix):
    files = Path(bleedout_rules.__file__).parent.rglob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    quoted = set(re.findall(r'"(\w+)"', source))
    assert {name.removesuffix("_one") for name in names(prefix)} <= quoted


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0 seconds"),
        (1, "1 second"),
        (60, "1 minute"),
        (95, "1 minute 35 seconds"),
        (3_601, "1 hour"),
        (180_000, "2 days 2 hours"),
    ],
)
def test_durations(seconds, text):
    assert words.say_duration(seconds) == text


def test_rounds_become_minutes():
    assert [words.say_rounds(rounds, 6) for rounds in (9, 10)] == ["9 rounds", "1 minute"]


def test_rolls():
    save = RollRequest("survival", "1d20", -2, "fortitude", 11)
    assert words.say_roll(save.resolve([12], "gm")) == (
        "Fortitude 1d20 (12) − 2 = 10 against 11: failed"
    )
    check = RollRequest("care", "1d20", 0, "heal", 15)
    assert words.say_roll(check.resolve([15], "gm")) == "Heal 1d20 (15) + 0 = 15 against 15: passed"
    assert "− 2 = −1 against" in words.say_roll(save.resolve([1], "gm"))
    plain = RollRequest("knockout", "2d6")
    assert words.say_roll(plain.resolve([3, 4], "gm")) == "Rounds knocked out: 2d6 (3, 4) = 7"


def test_a_name_is_never_read_as_a_blank():
    event = Event(rule="B3", kind="damaged", who="id", facts={"amount": 3})
    assert words.say_event(event, r"{amount} \1") == r"{amount} \1 takes 3 damage."


def test_what_the_words_lack_stays_visible():
    assert words.say("no.such.key") == "no.such.key"
    assert words.say("event.died") == "{name} is dead."
