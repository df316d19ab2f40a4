"""N4 and N5."""

import pytest

from bleedout_rules import RULESETS, Healer
from tests.rules.patient import novus


def test_stopping_bleeding_takes_the_worst_wound_first():
    pat = novus().set(bleeds=[1, 2, 2]).do("stop_bleeding", 7, 7, skill=6).shows(bleeds=[2, 2, 1])
    assert pat.told == ["pat’s wound still bleeds 2 a round."]
    pat.do("stop_bleeding", 7, 8, skill=6).shows(bleeds=[2, 1], hp=20).tells("N4 wound_closed")
    assert pat.checks == [("first_aid", 6, 21)]
    assert (pat.rolls[0].by, pat.rolls[0].dice) == ("healer", "2d10")


def test_a_rate_picks_another_wound():
    pat = novus().set(bleeds=[3, 2, 1]).do("stop_bleeding", 6, 6, skill=6, rate=1, by_self=True)
    assert pat.shows(bleeds=[3, 2]).rolls[0].by == "creature"
    assert pat.refuses("stop_bleeding", skill=6, rate=1) == (
        "N4: pat has no wound that bleeds 1: choose from 3, 2."
    )
    assert "N4: pat has no open wound" in novus().refuses("stop_bleeding", skill=6)


def test_stabilising_stops_the_dying_loss_only():
    pat = novus(current_hp=-1).set(bleeds=[2]).do("stabilize", 9, 9, skill=6)
    pat.has("bleeding", "dying", "helpless").tells("N4 not_stabilised")
    pat.do("stabilize", 9, 9, skill=7).has("bleeding", "helpless").wait(2).shows(hp=-5)
    assert "N4: pat is already stable" in pat.refuses("stabilize", skill=7)
    pat.do("stop_bleeding", 9, 9, skill=7).has("helpless", "stable").wait(99).shows(hp=-5)


def test_stabilising_is_for_zero_hit_points_or_less():
    assert "N4: pat is above 0" in novus(current_hp=1).refuses("stabilize", skill=7)
    novus(current_hp=0).do("stabilize", 9, 9, skill=7).has("helpless", "stable")


def test_stable_ends_on_a_blow_that_takes_hit_points():
    pat = novus(current_hp=-1, temp_hp=2).fate("stabilise").hit(2).hit(0).has("helpless", "stable")
    pat.hit(1).has("dying", "helpless")


def test_stable_ends_on_reaching_one_hit_point():
    pat = novus(current_hp=-1).fate("stabilise").do("restore", amount=1).has("helpless", "stable")
    pat.do("restore", amount=1).has().hit(0, bleed=2).wait(1).has("bleeding", "dying", "helpless")


def test_the_helpless_can_only_stabilise_themselves_and_the_unconscious_not_even_that():
    pat = novus(current_hp=1).set(bleeds=[1]).do("first_aid", 2, 2, skill=0, by_self=True).hit(1)
    for step in ("stop_bleeding", "first_aid"):
        assert "N4: pat is helpless" in pat.refuses(step, skill=0, by_self=True)
    pat.set(hp=-10).do("stabilize", 2, 2, skill=0, by_self=True).hit(1)
    assert "N4: pat is unconscious" in pat.refuses("stabilize", skill=0, by_self=True)
    pat.do("stabilize", 2, 2, skill=0)


def test_first_aid_banks_ranks_for_the_next_eight_hours():
    pat = novus(hp=50, current_hp=1).do("first_aid", 9, 9, skill=1, ranks=4)
    pat.tells("N4 first_aid_failed").do("rest").shows(hp=6)
    pat.do("first_aid", 9, 9, skill=2, ranks=4).shows(hp=6)
    assert pat.told == ["pat’s wounds are dressed, which adds 4 to the next 8 hours of rest."]
    pat.do("rest", hours=7).do("rest", hours=16).shows(hp=20).do("rest").shows(hp=25)


def test_first_aid_is_refused_at_full_hit_points_and_while_a_pass_is_banked():
    assert "N4: pat is unhurt" in novus().refuses("first_aid", skill=2)
    pat = novus(current_hp=1).do("first_aid", 9, 9, skill=2, ranks=0)
    assert "N4: pat has already had first aid" in pat.refuses("first_aid", skill=2)
    pat.do("rest").do("first_aid", 9, 9, skill=2)


@pytest.mark.parametrize(
    ("bonus", "hours", "hp"),
    [(1, 7, 1), (1, 8, 7), (1, 23, 13), (1, 99, 20), (-4, 8, 2), (-6, 8, 1)],
)
def test_each_full_eight_hours_heals(bonus, hours, hp):
    novus(current_hp=1, con_bonus=bonus).do("rest", hours=hours).shows(hp=hp)


def test_too_short_a_rest_is_told():
    pat = novus(current_hp=1).do("rest", hours=7)
    assert pat.outcome.events[0].facts == {"seconds": 7 * 3600, "count": 0}
    assert pat.told[1:] == ["pat needs 8 full hours of rest to regain hit points."]


def test_a_constitution_too_low_to_heal_is_told():
    novus(current_hp=1, con_bonus=-5).do("rest").tells("N5 rested_hours", "N5 rest_too_frail")


def test_a_negative_sum_does_not_eat_the_banked_ranks():
    pat = novus(current_hp=1, con_bonus=-7).do("first_aid", 9, 9, skill=2, ranks=3)
    assert pat.do("rest").told == ["pat rests for 8 hours and regains 3 hit points."]


def test_each_full_day_in_bed_returns_a_point_to_each_stat():
    pat = novus().do("stat_damage", stat="con", amount=3).do("stat_damage", stat="wit", amount=1)
    pat.do("rest", hours=48).do("rest", hours=23, bed=True).shows(stat_damage={"con": 3, "wit": 1})
    pat.tells("N5 rested_hours", "N5 stats_need_bed")
    pat.do("rest", hours=71, bed=True).shows(stat_damage={"con": 1})
    assert pat.told[1:] == ["pat regains 2 Constitution.", "pat regains 1 wit."]
    pat.do("rest", hours=24, bed=True).shows(stat_damage={}).do("rest").tells()


def test_rest_is_refused_while_dying_or_bleeding():
    assert "N5: pat is dying" in novus(current_hp=-1).refuses("rest")
    assert "N5: pat is still bleeding" in novus().hit(1, bleed=1).refuses("rest")
    novus(current_hp=-1).fate("stabilise").do("rest").shows(hp=4).has()


def test_downtime_and_a_nights_sleep_as_steps():
    rules = RULESETS["novus"]
    night = rules.sleep_step(8, True, "rest", None)
    assert night.model_dump() == {"do": "rest", "hours": 8, "bed": False}
    assert rules.rest_step(2, "rest", None).model_dump() == {
        "do": "rest",
        "hours": 48,
        "bed": False,
    }
    assert rules.rest_step(2, "complete", None).bed


@pytest.mark.parametrize(
    ("hp", "bleeds", "bonus", "job"),
    [
        (-1, [1], 6, {"do": "stop_bleeding", "rate": 1}),
        (5, [3, 1], 20, {"do": "stop_bleeding", "rate": 3}),
        (500, [9, 1], 6, {"do": "stop_bleeding", "rate": 1}),
        (-1, [], 6, {"do": "stabilize"}),
        # Closing the small wound is far likelier, but would leave no time for the other.
        (-14, [5, 2], 16, {"do": "stop_bleeding", "rate": 5}),
        # Past planning, or past hope, what counts is the loss that a try is expected to stop.
        (500, [5, 2], 16, {"do": "stop_bleeding", "rate": 2}),
        (500, [3, 1], 20, {"do": "stop_bleeding", "rate": 3}),
        (-20, [9], 12, {"do": "stabilize"}),
        (-20, [4], 12, {"do": "stop_bleeding", "rate": 4}),
        (0, [], 6, {"do": "first_aid", "ranks": 2}),
    ],
)
def test_a_healer_tries_what_best_saves_the_patient(hp, bleeds, bonus, job):
    pat = novus(hp=500).set(hp=hp, bleeds=bleeds)
    treatment = pat.rules.treatment(pat.creature, Healer(bonus=bonus, ranks=2))
    assert treatment.step.model_dump(exclude_unset=True) == job | {"skill": bonus}
    assert treatment.rounds == 1


def test_a_healer_stabilises_only_the_dying_and_leaves_wounds_that_the_gm_has_stopped():
    def job(pat):
        return pat.rules.treatment(pat.creature, Healer(bonus=12)).step.do

    def with_a_hopeless_wound(**pools):
        return novus().set(bleeds=[30], **pools)

    assert job(with_a_hopeless_wound(hp=0)) == "stop_bleeding"
    assert job(with_a_hopeless_wound(hp=-1)) == "stabilize"
    assert job(with_a_hopeless_wound(hp=-1, temp_hp=5)) == "stabilize"
    assert job(with_a_hopeless_wound(hp=-20).force(stable=True)) == "stop_bleeding"
    assert job(novus().set(hp=-1, bleeds=[1]).force(bleeding=False)) == "stabilize"


def test_a_healer_has_nothing_for_the_whole_or_the_dead():
    for pat in (novus(), novus().hit(99)):
        assert pat.rules.treatment(pat.creature, Healer(bonus=5)) is None
