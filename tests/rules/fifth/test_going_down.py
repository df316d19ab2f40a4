"""F1 and F2, on both sides of each line."""

import pytest

from bleedout_rules import InvalidInput
from tests.rules.patient import fifth

DYING = ("dying", "prone", "unconscious")
STABLE = ("prone", "stable", "unconscious")
KNOCKED_OUT = ("prone", "unconscious")


def dying(options=None, **sheet):
    return fifth(options, current_hp=0, **sheet).has(*DYING)


def stable(hours=1, options=None, **sheet):
    return dying(options, **sheet).do("stabilize", hours).has(*STABLE)


@pytest.mark.parametrize(
    ("amount", "hp", "conditions"),
    [(3, 20, []), (22, 1, []), (23, 0, DYING), (42, 0, DYING), (43, 0, ["dead"])],
)
def test_a_blow_takes_temporary_hit_points_first_and_kills_with_a_maximum_left_over(
    amount, hp, conditions
):
    fifth(temp_hp=3).hit(amount).shows(hp=hp, temp_hp=0, failures=0).has(*conditions)


def test_what_is_told_of_a_fall_and_of_a_death():
    fifth().hit(20, critical=True).shows(failures=0).tells("F1 damaged", "F1 went_down")
    pat = fifth().hit(40).tells("F1 damaged", "F1 killed_outright", "F1 died")
    assert pat.status.reasons["dead"].cause.kind == "killed_outright"


def test_only_minions_die_at_0_and_only_under_the_option():
    fifth(important=False).hit(19).has().hit(1).has("dead").tells("F1 damaged", "F1 died")
    fifth(important=False, current_hp=0).has("dead")
    pat = fifth({"minions": False}, important=False).hit(20).has(*DYING)
    pat.do("options", options={"minions": True}).has("dead")


def test_a_pulled_blow_comes_before_every_death_and_only_if_it_would_drop_them():
    fifth().hit(19, knock_out=True).has()
    for sheet in ({}, {"important": False}):
        pat = fifth({"exhaustion_on_drop": 1}, **sheet).hit(99, knock_out=True)
        pat.shows(hp=1, exhaustion=0).has(*KNOCKED_OUT)
    dying().hit(1, knock_out=True).shows(hp=0, failures=1).has(*DYING)


def test_going_down_ends_a_knock_out():
    pat = fifth(temp_hp=2).hit(22, knock_out=True).set(temp_hp=1).hit(1).has(*KNOCKED_OUT)
    assert pat.hit(1).has(*DYING).deadline == "F2: Death save DC 10 in 1 round"


@pytest.mark.parametrize(("level", "conditions"), [(3, DYING), (4, ["dead"])])
def test_going_down_exhausts_but_a_blow_while_down_does_not(level, conditions):
    options = {"exhaustion_on_drop": 2}
    fifth(options, exhaustion=level).hit(20).shows(exhaustion=level + 2).has(*conditions)
    dying(options).hit(1).shows(exhaustion=0)
    fifth(options).hit(40).shows(exhaustion=0)
    fifth(options, important=False).hit(20).shows(exhaustion=0)


@pytest.mark.parametrize("temp_hp", [0, 50])
def test_a_blow_while_down_whatever_temporary_hit_points_take(temp_hp):
    pat = stable(temp_hp=temp_hp).hit(19).shows(failures=1, temp_hp=max(0, temp_hp - 19))
    pat.has(*DYING).hit(1).has(*DYING).hit(1, critical=True).shows(failures=3).has("dead")
    dying(temp_hp=temp_hp).hit(1, critical=True).shows(failures=2).has(*DYING)
    dying(temp_hp=temp_hp).hit(20).shows(failures=0).has("dead")


def test_a_correction_is_no_blow():
    pat = fifth({"exhaustion_on_drop": 1}).do("correct", amount=99).has(*DYING)
    pat.do("correct", amount=99).shows(hp=0, failures=0, exhaustion=0)


def test_prone_outlasts_unconsciousness():
    pat = fifth()
    assert "not prone" in pat.refuses("stand")
    assert "unconscious" in pat.hit(20).refuses("stand")
    assert "unconscious" in fifth().hit(20, knock_out=True).refuses("stand")
    pat.do("restore", amount=1).has("prone").do("stand").has()


def test_a_new_maximum_only_caps_hit_points():
    pat = fifth(current_hp=12).do("sheet", sheet={"hp": 12}).shows(hp=12)
    pat.do("sheet", sheet={"hp": 11}).shows(hp=11).do("sheet", sheet={"hp": 30}).shows(hp=11)
    dying().do("sheet", sheet={"hp": 30}).shows(hp=0)
    fifth(current_hp=-4).shows(hp=0).has(*DYING)


@pytest.mark.parametrize(
    ("options", "sheet", "least"),
    [
        ({}, {}, 10),
        ({}, {"death_save": 3}, 7),
        ({}, {"exhaustion": 2}, 14),
        ({"exhaustion_penalty": 0}, {"exhaustion": 2}, 10),
        ({"death_save_dc": 15}, {"fort": 9}, 15),
    ],
)
def test_the_least_face_that_passes(options, sheet, least):
    dying(options, **sheet).do("start_turn", least).shows(successes=1, failures=0)
    dying(options, **sheet).do("start_turn", least - 1).shows(successes=0, failures=1)


def test_natural_faces_ignore_the_total():
    dying(death_save=-30).wait(1, 19).wait(9, 20).shows(hp=1, failures=0).has("prone")
    pat = dying(death_save=30).wait(1, 2).wait(1, 1).shows(successes=1, failures=2).has(*DYING)
    pat.wait(1, 1).shows(successes=1, failures=3).has("dead")


def test_three_of_a_kind_decide_and_only_the_start_of_a_turn_rolls():
    pat = dying().do("end_turn").wait(4, 10, 9, 10, 9).shows(successes=2, failures=2).has(*DYING)
    pat.wait(1, 10, 2).shows(successes=0, failures=0).has(*STABLE)
    dying().wait(10**9, 9, 10, 9, 9).shows(successes=1, failures=3).has("dead")


@pytest.mark.parametrize(("last", "kept"), [("until_up", 0), ("until_rest", 2)])
def test_how_long_failures_last(last, kept):
    def failing():
        return dying({"failures_last": last}).wait(2, 10, 1)

    failing().do("stabilize", 1).shows(successes=0, failures=kept)
    failing().wait(1, 20).shows(successes=0, failures=kept)
    pat = failing().do("restore", amount=1).shows(successes=0, failures=kept)
    pat.hit(1).has(*DYING).do("restore", amount=1).do("rest").shows(failures=0)


def test_a_save_on_its_own_turn_cannot_better_the_automatic_one():
    pat = dying().wait(1, 10).do("start_turn", 1).shows(successes=1, failures=2)
    assert "that one stands" in pat.refuses("death_save", turn="own")
    pat.wait(1, 10).do("start_turn", 10, 1).has(*STABLE)
    assert "not dying" in pat.refuses("death_save")


@pytest.mark.parametrize("turn", ["own", "other"])
def test_a_save_before_its_turn_stands_for_that_turn(turn):
    pat = dying().do("death_save", 9, turn=turn)
    assert "already made" in pat.refuses("death_save", turn=turn)
    assert pat.deadline == "F2: Death save DC 10 in 2 rounds"
    assert "already made" in pat.do("start_turn").refuses("death_save", turn="own")
    pat.do("death_save", 10, turn="other").wait(2, 10).shows(successes=2, failures=1)


def test_outside_a_combat_every_save_counts_and_a_new_fall_starts_afresh():
    pat = dying().do("death_save", 9).do("death_save", 9).wait(1).shows(failures=2)
    pat.do("death_save", 20).hit(1).wait(1, 9).shows(failures=1)


def test_one_cannot_be_added_dead_of_exhaustion():
    fifth(exhaustion=5).shows(exhaustion=5).has()
    with pytest.raises(InvalidInput, match="exhaustion in the sheet must be at most 5"):
        fifth(exhaustion=6)
