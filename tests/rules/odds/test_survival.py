"""The odds against cases worked by hand, and against the rules played with random dice."""

from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from bleedout_rules import Healer, InvalidInput, RandomDice
from bleedout_rules.novus.dice import chance_of_at_least
from bleedout_rules.odds import compare
from tests.rules.patient import birthright, critical, dying, novus, serious, third


def odds(pat, /, **bonuses):
    return compare(pat.rules, pat.creature, {who: Healer(bonus=b) for who, b in bonuses.items()})


def table(pat, /, **bonuses):
    return {c.healer or c.spell or c.kind: c.survives for c in odds(pat, **bonuses).choices}


def exactly(chance):
    return pytest.approx(float(chance), rel=1e-12, abs=1e-18)


def by_hand(bonus, lethal, delayed=False):
    """B9 as a recurrence over fractions, written without the rules' code."""

    def reaches(target):
        return Fraction(min(20, max(0, 21 + bonus - target)), 20)

    @cache
    def lives(lethal, turn, delayed):
        turn += 10 if delayed else 1
        if turn > 50:
            return 1
        rallies, holds_on = reaches(21 + lethal), reaches(11 + lethal)
        worse = (holds_on - rallies) * lives(lethal + 1, turn, delayed)
        worse += rallies * lives(lethal + 1, turn, True)
        return reaches(20) * lives(lethal, turn, delayed) + (1 - reaches(20)) * worse

    return lives(lethal, 0, delayed)


def test_one_lethal_point_is_8_percent_alone_and_99_with_a_good_healer():
    found = table(critical(fort=5), priest=14)
    assert (round(found["alone"], 2), round(found["priest"], 2)) == (0.08, 0.99)


@pytest.mark.parametrize(("fort", "lethal"), [(0, 1), (5, 1), (14, 1), (9, 6), (18, 25)])
def test_a_critical_wound(fort, lethal):
    assert odds(critical(lethal, fort=fort)).survives == exactly(by_hand(fort, lethal))


def test_the_last_turn_of_the_five_minutes():
    # It passes DC 20 on a 20, or else passes DC 12 nine times in twenty.
    pat = critical().wait(49, *[20] * 49)
    assert odds(pat).survives == exactly(0.05 + 0.95 * 0.45)


def test_natural_saves_give_the_hopeless_a_chance():
    pat = critical(30, {"natural_saves": True}).wait(49, *[20] * 49)
    assert odds(pat).survives == exactly(0.05 + 0.95 * 0.05)
    assert odds(critical(30, fort=-1)).survives == 0


def test_a_serious_wound_that_bleeds_into_a_critical_one():
    # At +8, one face stabilises and nine lose a point; the other ten only repeat the roll.
    # The fifth point lost is lethal: DC 11 fails on a 1 or 2, and is passed by 10 from 13 up.
    if_lethal = 0.5 * by_hand(8, 1) + 0.4 * by_hand(8, 1, delayed=True)
    assert odds(serious(fort=8)).survives == exactly(1 - 0.9**5 + 0.9**5 * if_lethal)


def test_a_cure_must_be_strong_enough_and_the_patient_must_last_the_casting():
    assert table(serious()) == {
        "alone": odds(serious()).survives,
        "serious": 1,
        "critical": 1,
        "heal": 1,
    }
    found = table(critical(fort=5))
    assert found.keys() == {"alone", "critical", "heal"}
    assert (found["critical"], found["heal"]) == (exactly(1 - 0.7 * 0.3), 1)
    assert table(dying(2), priest=30) == {"alone": 0, "priest": 0, "heal": 1}
    assert table(dying(1)) == {"alone": 0, "heal": 0}


def test_tending_that_goes_on_counts_as_things_stand_but_not_alone():
    pat = critical(fort=5).do("tend", heal=14)
    found = table(pat, priest=14, squire=9, child=2)
    assert odds(pat).survives == found["priest"] == exactly(by_hand(14, 1))
    assert found["squire"] == exactly(by_hand(9, 1))
    assert found["alone"] == found["child"] == exactly(by_hand(5, 1))


def test_a_healer_who_is_already_tending_does_not_start_the_minute_again():
    pat = serious().set(wp=0).wait(90).do("tend", heal=9).wait(5)
    too_late = serious().set(wp=0).wait(95).do("tend", heal=9)
    assert table(pat, priest=9)["priest"] == odds(pat).survives > odds(too_late).survives


def test_nobody_tends_themselves():
    assert "pat" not in table(critical(), pat=9)


@pytest.mark.parametrize("make", [birthright, novus, third])
def test_the_safe_and_the_dead_have_no_choices(make):
    assert table(make(current_hp=3), priest=9) == {"alone": 1}
    assert table(make().fate("kill"), priest=9) == {"alone": 0}


def test_nobody_under_novus_stops_bleeding_alone():
    assert odds(novus(hp=500).hit(0, bleed=1)).survives == 0
    assert odds(novus(current_hp=-1)).survives == 0


def test_a_novus_helper_tries_after_each_round():
    # At +14 the dice must make 11. They do so one time in ten, and beat it as often as they miss.
    fails = 0.45
    assert table(novus(current_hp=-20), medic=14)["medic"] == 0
    assert table(novus(current_hp=-17), medic=14)["medic"] == exactly(1 - fails**3)


@pytest.mark.parametrize(
    ("hp", "temp_hp", "bleeds", "bonus"),
    [(3, 0, (5, 2, 2), 16), (-6, 0, (5, 2), 16), (-4, 6, (4, 1), 12), (8, 3, (4, 3, 1), 13)],
)
def test_no_order_of_tries_does_better_than_a_novus_helpers(hp, temp_hp, bleeds, bonus):
    @cache
    def best(hp, temp_hp, bleeds, stable):
        loss = sum(bleeds) + (hp < 0 and not stable)
        hp, temp_hp = hp - max(0, loss - temp_hp), max(0, temp_hp - loss)
        if not loss or hp <= -21:
            return hp > -21
        tries = [(15 + 3 * r, bleeds[:n] + bleeds[n + 1 :], stable) for n, r in enumerate(bleeds)]
        tries += [(25, bleeds, True)] if hp < 0 and not stable else []
        failed = best(hp, temp_hp, bleeds, stable)
        return failed + max(
            chance_of_at_least(target - bonus) * (best(hp, temp_hp, *after) - failed)
            for target, *after in tries
        )

    found = table(novus().set(hp=hp, temp_hp=temp_hp, bleeds=list(bleeds)), medic=bonus)
    assert found["medic"] == pytest.approx(best(hp, temp_hp, bleeds, False), abs=0.0002)


def test_the_curves_share_their_times_and_fall_to_the_chance_of_surviving():
    choices = odds(serious(fort=5), priest=9).choices
    for choice in choices:
        times, alive = zip(*choice.curve, strict=True)
        assert times == tuple(time for time, _ in choices[0].curve)
        assert 20 < len(times) <= 31
        assert list(alive) == sorted(alive, reverse=True)
        assert (times[0], alive[0]) == (0, exactly(1))
        assert alive[-1] == pytest.approx(choice.survives, abs=0.0005)


def test_a_curve_is_in_seconds_and_drops_at_the_moment_of_death():
    assert odds(dying(3)).choices[0].curve[:5] == [(0, 1), (6, 1), (12, 1), (18, 0), (24, 0)]
    assert odds(novus(current_hp=-19)).choices[0].curve[:3] == [(0, 1), (5, 1), (10, 0)]
    # The first round leaves it dying 21 times in 100, and a sixth of those have one round left.
    assert odds(critical(fort=5)).choices[0].curve[1] == (12, exactly(1 - 0.21 / 6))


@pytest.mark.parametrize(
    ("make", "bonus"),
    [
        (lambda: critical(2, {"natural_saves": True}, fort=9), 0),
        (lambda: serious(fort=3).set(wp=2).do("exert", 6, 6), 8),
        (lambda: novus(hp=30).set(hp=3, bleeds=[3, 1, 1]), 9),
    ],
)
def test_the_odds_agree_with_a_seeded_simulation(make, bonus):
    pat, dice, games = make(), RandomDice(7), 1500
    rules, healer = pat.rules, Healer(bonus=bonus)
    a_round, for_ever = (rules.parse_step({"do": "advance", "rounds": n}) for n in (1, 10**9))

    def helped(creature):
        return rules.apply(creature, rules.treatment(creature, healer).step, dice).creature

    def survives():
        creature = pat.creature
        if rules.name == "birthright":
            creature = rules.apply(helped(creature), for_ever, dice).creature
        while rules.is_ticking(creature):
            creature = rules.apply(creature, a_round, dice).creature
            creature = helped(creature) if rules.is_ticking(creature) else creature
        return "dead" not in rules.view(creature).conditions

    exact = table(pat, helper=bonus)["helper"]
    assert 0.2 < exact < 0.9
    seen = sum(survives() for _ in range(games)) / games
    assert seen == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / games))


def test_a_creature_with_too_many_futures_is_refused():
    with pytest.raises(InvalidInput, match="too many possible futures"):
        odds(birthright(wp=10**6, fort=-100).set(wp=400_000))
