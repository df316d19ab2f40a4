"""B8, B9, B10 and B12."""

import pytest

from tests.rules.patient import birthright, critical, dying, moderate, serious, treated

STABLE_CRITICAL = ("helpless", "prone", "stable", "unconscious")


def delayed(**sheet):
    """One lethal point, Fortitude +5, and a survival roll passed by exactly 10."""
    return serious(fort=5, **sheet).hit(5, 16)


def test_a_serious_wound_is_saved_against_every_hundredth_turn():
    pat = serious().wait(99).tells().do("start_turn", 17).shows(wp=3).tells("B8 bled_wp")
    pat.wait(99).wait(1, 18).shows(wp=3).tells("B8 bleeding_held")


def test_passing_by_ten_stops_serious_bleeding():
    serious(fort=10).wait(100, 17).has("bleeding", "stunned")
    serious(fort=10).wait(1000, 18).has("stable", "staggered").tells("B8 bleeding_stopped")


def test_further_blows_do_not_restart_the_hundred():
    serious().wait(60).hit(1, 18).wait(39).wait(1, 18)


def test_the_hundred_starts_afresh_when_a_stable_wound_reopens():
    serious().wait(60).fate("stabilise").wait(30).do("exert").wait(99).wait(1, 18)


def test_bleeding_into_lethal_damage_brings_the_survival_roll_and_b9_from_the_next_turn():
    pat = serious().set(wp=0).wait(100, 17, 11).shows(lethal=1)
    assert pat.checks == [("fortitude", 0, 18), ("fortitude", 0, 11)]
    assert pat.wait(1, 20).checks == [("fortitude", 0, 20)]


def test_the_survival_roll():
    def hit(*faces):
        return serious(fort=5).hit(7, *faces)

    hit(7, 4).shows(wound="dying").tells(
        "B3 damaged", "B2 wound_worsened", "B9 survival_failed", "B10 dying_count"
    )
    assert hit(8).deadline == hit(17).deadline == "B9: Fortitude DC 20 in 1 round"
    assert hit(18).deadline == "B9: Fortitude DC 20 in 1 minute"


def test_a_critical_wound_is_saved_against_every_turn():
    pat = critical().wait(1, 20).shows(lethal=1).tells("B9 bleeding_held")
    pat.wait(1, 19, 12).shows(lethal=2).tells("B9 bled_lethal", "B9 survived")
    assert pat.told[0] == "pat bleeds, and lethal damage rises to 2."
    pat.wait(1, 19, 12, 6).shows(lethal=3, wound="dying")


def test_only_the_survival_roll_delays_death():
    critical(fort=10).wait(2, 20, 20)


def test_five_minutes_make_it_stable_after_the_last_save():
    pat = critical().wait(49, *[20] * 49).has("bleeding", "helpless", "prone", "unconscious")
    pat.wait(1, 20).has(*STABLE_CRITICAL).tells("B9 bleeding_held", "B9 pulled_through").wait(1000)


def test_one_who_starts_dying_on_the_fiftieth_turn_is_not_stable():
    pat = critical().wait(50, *[20] * 49, 1, 1, 2).shows(wound="dying")
    pat.tells(*["B9 bleeding_held"] * 49, "B9 bled_lethal", "B9 survival_failed", "B10 dying_count")


def test_the_wounds_own_bleeding_neither_restarts_the_fifty_nor_ends_the_delay():
    pat = delayed().wait(9).wait(1, 14, 7).shows(lethal=2).wait(9).wait(1, 15)
    pat.wait(30, 15, 15, 15).has(*STABLE_CRITICAL)


def test_other_lethal_damage_restarts_the_fifty_and_ends_the_delay():
    pat = delayed().wait(15, 15).hit(1, 7).wait(49, *[15] * 49)
    pat.has("bleeding", "helpless", "prone", "unconscious").wait(1, 15).has(*STABLE_CRITICAL)


def test_a_blows_own_survival_roll_can_delay_death_anew():
    delayed().wait(5).hit(1, 17).wait(9).wait(1, 15)


def test_disturbing_a_stable_critical_wound():
    pat = delayed().wait(50, *[15] * 5).do("disturb").tells("B9 disturbed")
    pat.wait(49, *[15] * 49).wait(1, 15).has(*STABLE_CRITICAL)


@pytest.mark.parametrize(
    "make", [critical, dying, lambda: treated(critical()), lambda: serious().fate("stabilise")]
)
def test_nobody_else_can_be_disturbed(make):
    assert "B9: Moving pat does no harm" in make().refuses("disturb")


def test_the_dying_count_drops_at_each_later_start():
    pat = critical().do("start_turn", 1, 1, 2).do("end_turn")
    assert pat.deadline == "B10: Death in 2 rounds"
    pat.wait(1).shows(wound="dying").tells()
    pat.do("start_turn").has("dead").tells("B10 time_ran_out", "B2 died")


def test_natural_rolls_count_only_with_the_option():
    natural = {"natural_saves": True}
    critical(fort=19).wait(1, 1).shows(lethal=1)
    critical(fort=19, options=natural).wait(1, 1, 2).shows(lethal=2)
    critical(fort=19, options=natural).wait(1, 2).shows(lethal=1)
    critical(fort=-5).wait(1, 20, 20).shows(lethal=2)
    critical(fort=-5, options=natural).wait(1, 20).shows(lethal=1)
    critical(fort=-5, options=natural).wait(1, 19, 20).shows(lethal=2)


def test_by_ten_needs_both_the_total_and_the_matching_result():
    natural = {"natural_saves": True}
    serious(natural).wait(100, 20).tells("B8 bleeding_held")
    serious(natural, fort=30).wait(100, 1).tells("B8 bled_wp")
    moderate(natural, fort=10).do("exert", 1).tells("B7 exertion_stunned")
    moderate(natural, fort=-20).do("exert", 20).tells("B7 exertion_borne")


def test_natural_rolls_never_count_for_a_healer():
    critical(options={"natural_saves": True}).do("tend", heal=19).wait(1, 1).shows(lethal=1)


@pytest.mark.parametrize(
    ("heal", "check", "by"), [(6, "heal", "healer"), (5, "fortitude", "creature")]
)
def test_a_better_healer_takes_over_both_critical_rolls(heal, check, by):
    pat = critical(fort=5).do("tend", heal=heal).wait(1, 1, 10)
    assert pat.checks == [(check, heal, 20), (check, heal, 12)]
    assert {roll.by for roll in pat.rolls} == {by}


def test_tending_covers_a_blows_survival_roll_but_not_massive_damage():
    pat = (
        critical()
        .do("tend", heal=30)
        .hit(25, 15, 16)
        .tells("B3 damaged_helpless", "B4 massive_damage_resisted", "B9 death_delayed")
    )
    assert pat.checks == [("fortitude", 0, 15), ("heal", 30, 36)]


def test_tending_stops_when_told():
    pat = critical().do("tend", heal=9)
    assert pat.told == ["pat is being tended, at Heal +9."]
    assert pat.do("tend", heal=None).tells("B12 tending_ended").wait(1, 20).checks == [
        ("fortitude", 0, 20)
    ]
    birthright().do("tend", heal=None).tells()


@pytest.mark.parametrize(("turns", "check"), [(9, ("fortitude", 0, 18)), (10, ("heal", 9, 18))])
def test_a_minutes_care_is_kept_though_the_healer_moves_on(turns, check):
    pat = serious().do("tend", heal=9).wait(turns).do("tend", heal=None)
    assert pat.wait(100 - turns, 18).checks == [check]


@pytest.mark.parametrize(("late", "check"), [(90, "heal"), (91, "fortitude")])
def test_care_counts_even_on_the_turn_of_the_roll(late, check):
    pat = serious().wait(late).do("tend", heal=9)
    assert pat.deadline.startswith(f"B8: {check.title()} DC 18")
    assert pat.wait(100 - late, 18).checks[0][0] == check


def test_a_minutes_care_adds_up_over_single_turns():
    pat = serious().do("tend", heal=9).wait(4).wait(5).tells()
    pat.do("start_turn").tells("B12 care_given").wait(10).tells()


def test_each_tend_restarts_the_minute():
    pat = serious().wait(85).do("tend", heal=9).wait(6).do("tend", heal=9)
    assert pat.wait(9, 18).checks == [("fortitude", 0, 18)]


@pytest.mark.parametrize("bonuses", [(9, 4), (4, 9)])
def test_the_best_of_several_healers_is_kept(bonuses):
    pat = serious()
    for bonus in bonuses:
        pat.do("tend", heal=bonus).wait(10).tells("B12 care_given")
    assert pat.wait(80, 9).checks == [("heal", 9, 18)]


def test_the_roll_uses_up_the_care_and_a_healer_who_stays_gives_it_again():
    gone = serious().do("tend", heal=9).wait(10).do("tend", heal=None).wait(190, 9, 18)
    assert [check for check, *_ in gone.checks] == ["heal", "fortitude"]
    stays = serious().do("tend", heal=9).wait(200, 9, 9)
    assert [check for check, *_ in stays.checks] == ["heal", "heal"]
    late = serious().wait(95).do("tend", heal=9).wait(5, 18).wait(9).do("tend", heal=None)
    assert late.wait(91, 18).checks == [("fortitude", 0, 18)]


def test_kept_care_is_lost_when_the_count_starts_again():
    pat = serious().do("tend", heal=9).wait(10).do("tend", heal=None).fate("stabilise").do("exert")
    assert pat.wait(100, 18).checks == [("fortitude", 0, 18)]


def test_kept_care_does_not_reach_the_survival_roll():
    pat = serious().set(wp=0).do("tend", heal=9).wait(10).do("tend", heal=None).wait(90, 1, 11)
    assert pat.checks == [("heal", 9, 18), ("fortitude", 0, 11)]
