"""The GM's overrides under Novus, and what a GM is shown."""

import pytest

from bleedout_rules import Healer, words
from tests.rules.patient import novus


def test_pools_are_set_and_the_rest_follows():
    pat = novus().set(hp=-11, temp_hp=2, bleeds=[1, 3]).shows(hp=-11, temp_hp=2, bleeds=[3, 1])
    assert "Bleeding set to 3, 1 for pat." in pat.told
    pat.has("bleeding", "dying", "helpless", "unconscious").set(hp=99, bleeds=[]).shows(hp=20).has()
    assert "Bleeding set to 0 for pat." in pat.told


def test_raising_the_dead_above_the_line_brings_them_back():
    novus().hit(50).set(hp=-21).has("dead").set(hp=-5).has("dying", "helpless")
    novus().fate("kill").shows(hp=20).set(temp_hp=1).has("dead")


def test_stabilise_closes_wounds():
    novus().hit(25, bleed=2).fate("stabilise").shows(hp=-5, bleeds=[]).has("helpless", "stable")


@pytest.mark.parametrize(
    ("sheet", "hp", "conditions"),
    [({"con": 13}, -23, ["helpless", "stable", "unconscious"]), ({"important": False}, 1, [])],
)
def test_revive_lifts_hit_points_to_one_above_the_line(sheet, hp, conditions):
    novus(**sheet).hit(99, bleed=1).fate("revive").wait(99).shows(hp=hp, conditions=conditions)


def test_revive_keeps_hit_points_that_are_above_the_line():
    novus(current_hp=7).fate("kill").fate("revive").shows(hp=7).has().tells("GM revived_by_gm")


def test_bleeding_forced_off_stops_until_released_or_a_new_wound_opens():
    pat = novus().hit(1, bleed=2).force(bleeding=False).wait(9).shows(hp=19, bleeds=[2]).has()
    assert pat.rules.treatment(pat.creature, Healer(bonus=9)).step.do == "first_aid"
    pat.hit(0, bleed=1).has("bleeding").wait(1).shows(hp=16)


def test_a_condition_forced_off_comes_back_in_the_next_row_of_the_table():
    pat = novus(current_hp=-1).force(helpless=False).wait(9).has("dying")
    pat.wait(1).has("dying", "helpless", "unconscious")


def test_dying_forced_off_or_stable_forced_on_stops_the_loss():
    novus(current_hp=-1).force(dying=False).wait(9).shows(hp=-1).has("helpless", "stable")
    novus(current_hp=0).force(dying=False).has("helpless")
    pat = novus(current_hp=-1).force(stable=True).hit(1, bleed=1).wait(1).shows(hp=-3)
    pat.has("bleeding", "helpless", "stable")


def test_forced_conditions_decide_what_it_can_do_for_itself():
    pat = novus(current_hp=5).force(unconscious=True).has("helpless", "unconscious")
    assert "unconscious" in pat.refuses("first_aid", skill=0, by_self=True)
    novus(current_hp=0).force(helpless=False).do("first_aid", 2, 2, skill=0, by_self=True)


def test_the_reason_for_bleeding_names_the_wounds_that_are_open_now():
    def why(pat):
        return words.say_event(pat.status.reasons["bleeding"].cause)

    pat = novus().hit(0, bleed=3).hit(0, bleed=1)
    assert why(pat) == "pat has wounds that bleed 3 + 1 = 4 a round."
    assert why(pat.do("stop_bleeding", 9, 9, skill=6)) == "pat has a wound that bleeds 1 a round."
    assert why(pat.set(bleeds=[2])) == "pat has a wound that bleeds 2 a round."


def test_a_condition_forced_again_gives_the_newer_reason():
    pat = novus().do("override", force={"helpless": True}, reason="Asleep")
    pat.do("override", force={"helpless": True}, reason="Bound")
    assert pat.status.reasons["helpless"].cause.facts["reason"] == "Bound"


def test_each_condition_names_its_cause_and_its_end():
    def why(pat):
        return {
            condition: (reason.rule, reason.cause.kind, reason.ends.key)
            for condition, reason in pat.status.reasons.items()
        }

    pat = novus().hit(20, bleed=1).wait(6)
    assert why(pat) == {
        "bleeding": ("N3", "wound_opened", "ends.open_wounds"),
        "dying": ("N2", "bled", "ends.below_zero"),
        "helpless": ("N2", "damaged", "ends.no_hit_points"),
        "unconscious": ("N2", "bled", "ends.far_below_zero"),
    }
    pat.do("stabilize", 9, 9, skill=7).do("stop_bleeding", 9, 9, skill=0)
    assert why(pat)["stable"] == ("N4", "stabilised", "ends.stabilised")
    assert why(pat.hit(10)) == {"dead": ("N2", "damaged", "ends.dead")}
    bled_out = novus().hit(0, bleed=1).wait(20)
    assert why(bled_out)["helpless"] == ("N2", "bled", "ends.no_hit_points")
    assert why(bled_out.wait(99)) == {"dead": ("N2", "bled", "ends.dead")}


@pytest.mark.parametrize(
    ("sheet", "bleed", "deadline"),
    [
        ({"current_hp": 0}, 0, None),
        ({"current_hp": 5, "temp_hp": 2}, 2, "N3: Helpless in 4 rounds"),
        ({"current_hp": 1}, 2, "N3: Helpless in 1 round"),
        ({"current_hp": 5, "important": False}, 2, "N3: Death in 3 rounds"),
        ({"current_hp": 0}, 2, "N3: Death in 8 rounds"),
        ({"current_hp": -9}, 0, "N3: Death in 1 minute"),
    ],
)
def test_the_next_deadline(sheet, bleed, deadline):
    assert novus(**sheet).hit(0, bleed=bleed).deadline == deadline


def test_severity():
    pats = [novus(current_hp=hp) for hp in (20, 10, 9)]
    pats += [novus().hit(0, bleed=1), novus(current_hp=0), novus(current_hp=-11).fate("stabilise")]
    pats += [novus(current_hp=-1), novus(current_hp=-21)]
    assert [pat.status.severity for pat in pats] == list(range(8))
    assert [pat.status.at_risk for pat in pats] == [n in (3, 6) for n in range(8)]


@pytest.mark.parametrize(
    ("hp", "bleed", "steps"),
    [
        (20, 0, set()),
        (20, 1, {"stop_bleeding", "end_turn", "advance"}),
        (5, 0, {"restore", "first_aid", "rest"}),
        (-1, 0, {"restore", "first_aid", "stabilize", "stabilize_unrolled", "end_turn", "advance"}),
    ],
)
def test_the_steps_that_apply(hp, bleed, steps):
    always = {"damage", "stat_damage", "correct", "override", "sheet"}
    assert set(novus(current_hp=hp).hit(0, bleed=bleed).status.steps) == always | steps


def test_a_healer_must_have_the_skill_and_be_able_to_use_it():
    pat = novus(first_aid=7, first_aid_ranks=3)
    assert pat.status.healer == Healer(bonus=7, ranks=3)
    assert pat.hit(20).status.healer is None
    assert pat.hit(99).status.healer is None
    assert novus().status.healer is None
    assert novus(first_aid=7).force(unconscious=True, helpless=False).status.healer is None
