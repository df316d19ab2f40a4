"""The odds against recurrences over fractions, which are written without the rules' code."""

from fractions import Fraction
from functools import cache

import pytest

from bleedout_rules import Healer
from bleedout_rules.odds import Prognoses, Ward, compare, plan_care, recovery
from tests.rules.patient import THREE_FIVE, third
from tests.rules.third.test_injury import unaided

TENTH = Fraction(1, 10)


def table(pat, /, **bonuses):
    healers = {who: Healer(bonus=bonus) for who, bonus in bonuses.items()}
    return {
        c.healer or c.kind: c.survives for c in compare(pat.rules, pat.creature, healers).choices
    }


def exactly(chance):
    return pytest.approx(float(chance), rel=1e-12)


def faces_that_reach(target):
    return Fraction(min(20, max(0, 21 - target)), 20)


def worked_out(con, is_percent, heal=-20):
    """The chances of one who is dying, and of one who is stable with an hour to go."""
    line, aid = -10 if is_percent else -con, faces_that_reach(15 - heal)

    def recovers(hp):
        return TENTH if is_percent else faces_that_reach(min(20, 10 - (con - 10) // 2 - hp))

    @cache
    def stable(hp, tries=599):
        if hp <= line:
            return 0
        after_failing = 0 if hp - 1 <= line else aid + (1 - aid) * stable(hp - 1)
        return 1 - (1 - aid) ** tries * (1 - recovers(hp)) * (1 - after_failing)

    def dying(hp, bleed=0):
        if bleed:
            hp -= bleed + 1
            return 0 if hp <= line else aid * dying(hp) + (1 - aid) * dying(hp, bleed)
        sinks = 0 if hp - 1 <= line else aid + (1 - aid) * dying(hp - 1)
        return recovers(hp) * (aid + (1 - aid) * stable(hp)) + (1 - recovers(hp)) * sinks

    return dying, stable


def test_alone_in_three_five_takes_two_passes_before_nine_failures():
    # Each failure costs a point, whether it is a round's or an hour's. Ten rolls decide it.
    two_of_ten = 1 - (1 - TENTH) ** 10 - 10 * TENTH * (1 - TENTH) ** 9
    assert table(third(THREE_FIVE, current_hp=-1))["alone"] == exactly(two_of_ten)
    assert table(third(THREE_FIVE, current_hp=-9))["alone"] == exactly(TENTH**2)


@pytest.mark.parametrize("options", [None, THREE_FIVE], ids=["pathfinder", "3.5"])
@pytest.mark.parametrize(("con", "hp"), [(10, -1), (14, -5), (9, -8), (20, -9)])
def test_the_dying_and_the_stable_alone_and_with_each_healer(options, con, hp):
    bonuses = {"alone": -20, "hopeless": -6, "poor": -5, "fair": 4, "sure": 14}
    healers = {who: bonus for who, bonus in bonuses.items() if who != "alone"}
    falling = table(third(options, con=con, current_hp=hp), **healers)
    waiting = table(unaided(hp, options, con=con).wait(597), **healers)
    for who, bonus in bonuses.items():
        dying, stable = worked_out(con, bool(options), bonus)
        assert (falling[who], waiting[who]) == (exactly(dying(hp)), exactly(stable(hp, tries=2)))


def test_the_figures_that_the_presets_quote():
    for preset, alone, helped in zip(
        third().rules.manifest.presets, (68, 11), (100, 98), strict=True
    ):
        found = table(third(preset.options, con=14, current_hp=-5), priest=5)
        assert [round(100 * chance) for chance in found.values()] == [alone, helped]
        assert f"{alone}%" in third().rules.own_words[f"about.preset.{preset.name}"]


def test_a_bleed_kills_unless_it_is_stopped():
    dying, _ = worked_out(14, False, heal=4)
    found = table(third(con=14).hit(21, bleed=2), fair=4)
    assert found == {"alone": 0, "fair": exactly(dying(-1, bleed=2))}
    # It has two tries, at 2 and at 1 hit point, before it is disabled.
    assert table(third().hit(17, bleed=1), pat=4)["pat"] == exactly(0.75)


def test_the_count_to_the_hourly_roll_outlasts_a_bleed():
    pat = unaided(-9, temp_hp=9).wait(597).hit(0, bleed=1)
    # Two tries come before the roll, which is passed on a 19, and failed at the cost of its life.
    # Having come round, it has seven more tries to stop a bleed that is still open.
    open_bleed = 1 - 0.5**7
    expected = 0.25 + 0.5 * 0.1 + 0.25 * 0.1 * open_bleed
    assert table(pat, fair=4)["fair"] == exactly(expected)


def test_the_healer_goes_to_the_dying_before_the_stable():
    creatures = {
        "stable": unaided(-8).creature,
        "dying": third(current_hp=-5).creature,
        "priest": third(heal=4).creature,
    }
    plan = plan_care(Ward(Prognoses(third().rules), creatures), ["stable", "dying"], ["priest"])
    dying, _ = worked_out(10, False, heal=4)
    assert plan.patients == {"priest": ["dying", "stable"]}
    assert plan.survivors == pytest.approx(float(1 + dying(-5)), abs=1e-6)


def test_the_forecast_of_a_rest():
    pat = unaided(-8, THREE_FIVE, level=14).wait(600, 10)
    alone = recovery(pat.rules, pat.creature, "rest", None)
    # A pass on the first day leaves 28 points to regain, in 2 days; one on the second, 29 in 3.
    assert (alone.chance, alone.days) == (exactly(0.19), exactly((0.1 * 2 + 0.09 * 4) / 0.19))
    cared_for = recovery(pat.rules, pat.creature, "rest", Healer(bonus=4))
    assert (cared_for.chance, cared_for.days) == (1, exactly(1.5))
