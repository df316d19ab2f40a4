"""B3, B4 and B5."""

import pytest

from tests.rules.patient import birthright, critical, dying, moderate, serious, treated


def test_a_blow_takes_temporary_hit_points_then_hit_points_then_wound_points_then_is_lethal():
    pat = birthright(hp=6, temp_hp=3)
    pat.hit(2).shows(temp_hp=1, hp=6).tells("B3 damage_absorbed")
    pat.hit(2).shows(temp_hp=0, hp=5)
    pat.hit(7).shows(hp=0, wp=8, lethal=0)
    pat.hit(10, 12).shows(wp=0, lethal=2)
    assert pat.outcome.events[0].facts == {"amount": 10, "hp_lost": 0, "wp_lost": 8, "lethal": 2}


def test_a_blow_on_the_helpless_skips_both_kinds_of_hit_points():
    pat = birthright(temp_hp=5).hit(3, helpless=True).shows(temp_hp=5, hp=20, wp=7)
    assert pat.told[0] == "pat is helpless, and takes 3 damage past their hit points."


def test_the_unconscious_are_helpless():
    critical().set(hp=20).hit(1, 12).shows(hp=20, lethal=2)


def test_a_blow_that_takes_the_last_wound_point_and_no_more_is_not_lethal():
    serious().hit(4, 18).shows(wp=0, lethal=0, wound="serious")


def test_a_blow_on_the_dying_changes_the_pools_and_nothing_else():
    pat = dying(count=3).hit(5).shows(lethal=7, wound="dying").tells("B3 damaged_helpless")
    assert pat.deadline == "B10: Death in 3 rounds"


def test_massive_damage_still_applies_to_the_dying():
    dying().hit(25, 14, 2).shows(lethal=29, wound="dying").hit(50, 14).has("dead")


def test_losing_hit_points_ends_first_aid_but_not_stable():
    treated(serious()).set(hp=20).hit(1).shows(treated=False).has("stable", "staggered")


def test_losing_a_wound_point_ends_stable():
    treated(serious()).hit(1, 18).shows(treated=False).has("bleeding", "stunned")


def test_a_blow_wholly_absorbed_ends_nothing_and_causes_no_trauma():
    pat = treated(serious({"light_trauma": "every_blow"})).set(temp_hp=5).hit(5)
    pat.shows(treated=True).has("stable", "staggered").tells("B3 damage_absorbed")


def test_a_correction_lowers_hit_points_and_does_nothing_else():
    pat = treated(birthright(hp=100).set(hp=90, temp_hp=5))
    pat.do("correct", amount=60).shows(temp_hp=0, hp=36, treated=True).has()
    assert pat.told[0] == "pat’s hit points are corrected down by 60."
    pat.set(temp_hp=5).do("correct", amount=99, temp_first=False).shows(temp_hp=5, hp=0, wp=10)
    assert pat.outcome.events[0].facts == {"amount": 36}
    pat.do("correct", amount=1, temp_first=False).tells("GM correction_moot")


@pytest.mark.parametrize(
    ("size", "lower", "upper"),
    [
        ("fine", 5, 10),
        ("small", 20, 40),
        ("medium", 25, 50),
        ("large", 30, 60),
        ("colossal", 45, 90),
    ],
)
def test_massive_damage_thresholds(size, lower, upper):
    def hit(amount, *faces):
        return birthright(hp=1000, wp=20, size=size).hit(amount, *faces)

    hit(lower - 1).shows(wp=20)
    hit(lower, 15).shows(wp=20)
    hit(lower, 14, 3).shows(wp=17)
    hit(upper - 1, 14, 3).shows(wp=17)
    hit(upper, 15, 4).shows(wp=16)
    hit(upper, 14).has("dead")


def test_massive_damage_is_told_with_its_rolls():
    def hit(amount, *faces):
        return birthright(hp=1000, current_hp=999).hit(amount, *faces)

    hit(25, 15).tells("B3 damaged", "B4 massive_damage_resisted")
    hit(50, 14).tells("B3 damaged", "B4 massive_damage_killed", "B2 died")
    assert hit(25, 14, 3).told[1:3] == [
        "pat reels from massive damage.",
        "The shock deals pat 3 wound point damage.",
    ]
    pat = hit(50, 15, 1).tells(
        "B3 damaged",
        "B4 massive_damage_survived",
        "B4 shock",
        "B2 wound_worsened",
        "B5 trauma_stunned",
        "B6 morale_shaken",
    )
    assert [(roll.dice, roll.by) for roll in pat.rolls] == [
        ("1d20", "creature"),
        ("1d6", "creature"),
    ]


def test_massive_damage_goes_by_the_whole_amount_whichever_pools_it_took():
    birthright(hp=100, temp_hp=10).hit(26, 15).shows(hp=84)
    birthright(temp_hp=30).hit(25, 14, 2).shows(temp_hp=5, hp=20, wp=8).has("stunned")


def test_the_shock_is_part_of_the_blow_so_there_is_one_survival_roll_after_it():
    assert birthright().hit(32, 14, 3, 15).shows(lethal=5).checks[-1] == ("fortitude", 0, 15)
    assert birthright().hit(29, 14, 3, 12).shows(lethal=2).checks[-1] == ("fortitude", 0, 12)


def test_light_trauma_comes_on_crossing_the_line():
    pat = birthright().hit(10).has().hit(1).has("staggered").wait(1).has()
    pat.hit(1).has()


def test_light_trauma_can_come_with_every_blow():
    pat = birthright({"light_trauma": "every_blow"}).hit(10).has().hit(1).wait(1)
    pat.hit(1).has("staggered").tells("B3 damaged", "B5 trauma_staggered")


def test_light_trauma_comes_whatever_the_wound_points():
    birthright().set(wp=9).hit(11).tells("B3 damaged", "B5 trauma_staggered")


def test_a_blow_that_takes_wound_points_causes_only_the_trauma_of_its_level():
    pat = birthright().hit(21)
    pat.tells("B3 damaged", "B2 wound_worsened", "B5 trauma_stunned", "B6 morale_shaken")


@pytest.mark.parametrize(
    ("amount", "during", "after", "told"),
    [(11, "staggered", [], "B5 stagger_passed"), (21, "stunned", ["staggered"], "B5 stun_passed")],
)
def test_trauma_lasts_to_the_end_of_the_next_turn_that_starts(amount, during, after, told):
    pat = birthright().do("start_turn").hit(amount).do("end_turn").has(during)
    pat.do("start_turn").has(during).do("end_turn").has(*after).tells(told)


def test_a_repeat_restarts_trauma():
    pat = moderate().hit(1).do("start_turn").hit(1).do("end_turn").has("stunned")
    pat.wait(1).has("staggered")


def test_serious_trauma_is_a_save_against_falling():
    moderate().hit(3, 18).has("bleeding", "stunned").tells(
        "B3 damaged", "B2 wound_worsened", "B5 kept_footing", "B6 morale_broken"
    )
    pat = moderate().hit(3, 17).has("bleeding", "prone", "stunned")
    assert "pat falls prone." in pat.told
    pat.hit(1).tells("B3 damaged")


def test_serious_trauma_has_no_timed_stun():
    moderate().hit(3, 18).fate("stabilise").has("stable", "staggered")


def test_standing_up():
    pat = moderate()
    assert pat.refuses("stand") == "B5: pat is not prone, so has no need to stand."
    assert "B5: pat is stunned" in pat.hit(3, 17).refuses("stand")
    pat.fate("stabilise").do("stand").has("stable", "staggered").tells("B5 stood_up")
    assert "B5: pat is unconscious" in critical().refuses("stand")
