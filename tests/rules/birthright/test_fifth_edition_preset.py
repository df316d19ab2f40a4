"""The preset for fifth edition, and the figures that the manual gives for it."""

import json
import re

import pytest

from bleedout_rules import Healer
from bleedout_rules.odds import compare
from tests.editions import comparison as editions
from tests.editions.characters import helper_bonus, sheet
from tests.rules.patient import Patient

PAGE = editions.PAGE.read_text(encoding="utf-8")


def test_the_published_tables_are_what_the_odds_give():
    assert PAGE.count("<!-- figures: ") == 4
    without_tables = re.sub(r"(?<=-->\n\n)(\|.*\n)+", "", PAGE)
    assert without_tables != PAGE
    assert editions.with_figures(without_tables) == PAGE, "Run python -m tests.editions.comparison."


def test_the_page_gives_the_presets_options_and_its_mean_gap():
    listed = re.findall(r"^\| `(\w+)` \| `?(\S+?)`? \|", PAGE.replace("−", "-"), re.M)
    assert dict(listed) == {name: json.dumps(v).strip('"') for name, v in editions.PRESET.items()}
    tuned, untuned = (100 * editions.mean_gap(each) for each in (editions.TUNED, editions.UNTUNED))
    assert f"{tuned:.0f} points against the book's {untuned:.0f}" in PAGE


@pytest.mark.parametrize(
    ("table", "percent"), [(editions.BOOK, 88), (editions.UNTUNED, 10), (editions.TUNED, 83)]
)
def test_a_seriously_wounded_rogue_with_a_trained_helper(table, percent):
    pat = Patient("birthright", sheet(table.edition, "Rogue", 3), table.options).set(hp=0, wp=5)
    cleric = Healer(bonus=helper_bonus(table.edition, 3))
    helped = compare(pat.rules, pat.creature, {"cleric": cleric}).choices[1].survives
    assert round(100 * helped) == percent
    assert helped == pytest.approx(editions.chances(table, "Rogue", 3)[1])


def test_a_paralysed_dragon_loses_hit_points_and_makes_no_save():
    dragon = Patient("birthright", editions.ADULT_RED_DRAGON, editions.PRESET)
    dragon.hit(100, helpless=True).shows(hp=156, wound="minor").has()


@pytest.mark.parametrize(
    ("edition", "name", "level", "hp", "fort", "helper"),
    [
        ("fifth", "Cleric", 1, 9, 1, 5),
        ("fifth", "Fighter", 9, 76, 6, 9),
        ("3.5", "Barbarian", 1, 14, 4, 7),
        ("3.5", "Wizard", 9, 33, 4, 16),
    ],
)
def test_the_characters_follow_their_editions(edition, name, level, hp, fort, helper):
    made = sheet(edition, name, level)
    assert (made["hp"], made["fort"], helper_bonus(edition, level)) == (hp, fort, helper)
