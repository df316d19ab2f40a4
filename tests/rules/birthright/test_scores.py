"""B1 and B2."""

import pytest

from bleedout_rules import InvalidInput
from tests.rules.patient import birthright, critical, moderate, serious, treated

SIZES = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]


@pytest.mark.parametrize(
    ("sheet", "wp"),
    [
        ({}, 10),
        ({"str": 11, "con": 11}, 10),
        ({"str": 12}, 11),
        ({"str": 9}, 9),
        ({"con": 7}, 8),
        ({"str": 18, "con": 16}, 17),
        ({"str": 14, "con": None}, 12),
        ({"str": 1, "con": 1, "size": "fine"}, 1),
        ({"wp": 30, "size": "tiny"}, 30),
        ({"wp": 30, "str": None}, None),
        *(({"size": size}, wp) for size, wp in zip(SIZES, range(2, 20, 2), strict=True)),
    ],
)
def test_maximum_wound_points(sheet, wp):
    birthright(**sheet).shows(wp=wp, max_wp=wp)


def test_the_size_modifier_is_an_option():
    birthright({"wp_per_size_step": 5}, size="huge").shows(max_wp=20)


@pytest.mark.parametrize(("level", "con", "hp"), [(3, 14, 24), (1, 10, 6), (4, 1, 4), (0, 10, 6)])
def test_hit_points_from_a_fixed_die(level, con, hp):
    birthright(hp=None, fixed_die=6, level=level, con=con).shows(hp=hp, max_hp=hp)


def test_a_fixed_die_gives_at_least_one_hit_point_a_level():
    birthright(hp=None, fixed_die=4, level=3, con=1).shows(max_hp=3)


def test_given_hit_points_outrank_a_fixed_die():
    birthright(hp=9, fixed_die=6).shows(max_hp=9)


def test_a_sheet_needs_some_way_to_hit_points():
    with pytest.raises(InvalidInput, match="needs 'hp', or 'fixed_die'"):
        birthright(hp=None)


@pytest.mark.parametrize(
    ("current", "view"),
    [
        (25, {"hp": 20, "wound": "unhurt"}),
        (5, {"hp": 5, "wp": 10, "conditions": []}),
        (0, {"hp": 0, "wp": 10, "wound": "light"}),
        (-3, {"hp": 0, "wp": 7, "conditions": ["staggered"]}),
        (-12, {"wp": 0, "lethal": 2, "wound": "critical"}),
    ],
)
def test_adding_a_hurt_creature_neither_heals_nor_rolls(current, view):
    birthright(current_hp=current, temp_hp=4).shows(temp_hp=4, **view)


def test_points_lost_stay_lost_when_a_sheet_changes():
    pat = birthright().set(hp=12, wp=8).do("sheet", sheet={"hp": 30, "str": 14})
    pat.shows(hp=22, max_hp=30, wp=10, max_wp=12).tells("B1 sheet_changed")
    pat.do("sheet", sheet={"hp": 10, "size": "small"}).shows(hp=2, max_hp=10, wp=8, max_wp=10)


def test_a_sheet_change_is_no_damage():
    pat = treated(moderate(hp=60).set(hp=30)).do("sheet", sheet={"hp": 10, "wp": 2})
    pat.shows(hp=0, wp=0, lethal=0, treated=True)


def test_a_passing_boost_to_wound_points_leaves_a_stable_wound_stable():
    pat = serious().fate("stabilise").do("sheet", sheet={"str": 14}).shows(wound="moderate")
    pat.do("sheet", sheet={"str": 10}).has("stable", "staggered")


def test_losing_strength_takes_the_wound_points_away_and_gaining_it_keeps_their_loss():
    pat = critical().do("sheet", sheet={"str": None}).shows(wp=None, lethal=0, wound="light")
    pat.do("sheet", sheet={"str": 12}).shows(wp=1, max_wp=11)


def test_options_change_a_living_creature():
    pat = birthright(size="large").set(wp=11).do("options", options={"wp_per_size_step": 4})
    pat.shows(wp=13, max_wp=14).tells("B1 options_changed")


def test_a_sheet_step_sets_temporary_hit_points():
    pat = birthright(temp_hp=3).do("sheet", sheet={"temp_hp": 8}).shows(temp_hp=8)
    assert pat.told == ["pat has 8 temporary hit points."]
    pat.do("sheet", sheet={"fort": 3}).shows(temp_hp=8)


@pytest.mark.parametrize(
    ("pools", "wound"),
    [
        ({"hp": 20}, "unhurt"),
        ({"hp": 19}, "minor"),
        ({"hp": 19, "temp_hp": 5}, "minor"),
        ({"hp": 10}, "minor"),
        ({"hp": 9}, "light"),
        ({"hp": 0}, "light"),
        ({"wp": 9}, "moderate"),
        ({"wp": 5}, "moderate"),
        ({"wp": 4}, "serious"),
        ({"wp": 0}, "serious"),
        ({"wp": 0, "lethal": 1}, "critical"),
    ],
)
def test_wound_levels(pools, wound):
    birthright().set(**pools).shows(wound=wound)


def test_half_of_an_odd_maximum():
    birthright(wp=11).set(wp=6).shows(wound="moderate").set(wp=5).shows(wound="serious")


def test_the_light_line_is_an_option_and_is_exact():
    pat = birthright({"light_below": 0.55}, hp=100)
    pat.set(hp=55).shows(wound="minor").set(hp=54).shows(wound="light")
