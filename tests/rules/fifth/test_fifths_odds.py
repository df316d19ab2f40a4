"""The odds against a recurrence over fractions, which is written without the rules' code."""

from fractions import Fraction
from functools import cache

import pytest

from bleedout_rules import Healer
from bleedout_rules.odds import Prognoses, Ward, compare, plan_care, recovery
from tests.rules.fifth.test_going_down import dying, stable
from tests.rules.patient import fifth


def table(pat, /, **bonuses):
    healers = {who: Healer(bonus=bonus) for who, bonus in bonuses.items()}
    choices = compare(pat.rules, pat.creature, healers).choices
    return {choice.healer or choice.kind: choice.survives for choice in choices}


@cache
def survives(successes=0, failures=0, least=10, aid=0):
    """A save comes first in each round, and then the healer's try, which works `aid` in 20."""

    def after(successes, failures):
        if failures >= 3 or successes >= 3:
            return int(successes >= 3)
        saved = Fraction(aid, 20)
        return saved + (1 - saved) * survives(successes, failures, least, aid)

    middle = (after(successes + (n >= least), failures + (n < least)) for n in range(2, 20))
    return Fraction(after(successes, failures + 2) + sum(middle) + 1) / 20


def test_alone_from_0_and_0():
    assert table(dying()) == {"alone": pytest.approx(0.595125, rel=1e-12)}


@pytest.mark.parametrize("successes", range(3))
@pytest.mark.parametrize("failures", range(3))
@pytest.mark.parametrize(("exhaustion", "dc"), [(0, 10), (1, 10), (5, 15), (0, 1)])
def test_every_count_alone_and_with_a_healer(successes, failures, exhaustion, dc):
    pat = dying({"death_save_dc": dc}, exhaustion=exhaustion)
    found = table(pat.set(successes=successes, failures=failures), poor=-1, sure=9)
    least, aids = dc + 2 * exhaustion, {"alone": 0, "poor": 10, "sure": 20}
    expected = {who: float(survives(successes, failures, least, aid)) for who, aid in aids.items()}
    assert found == pytest.approx(expected, rel=1e-12)


def test_a_save_made_ahead_gives_the_healer_a_try_first():
    assert table(dying().set(failures=1).do("death_save", 9), sure=9)["sure"] == 1


def test_the_words_give_the_true_odds():
    words = fifth().rules.manifest.words
    (_, gritty) = fifth().rules.presets
    for key, options in (
        ("preset.as_written", {}),
        ("preset.gritty", gritty.options),
        ("option.death_save_dc", {"death_save_dc": 15}),
    ):
        assert f"{table(fifth(options).hit(20))['alone']:.0%}" in words[f"about.{key}"]


def test_the_healer_goes_first_to_whoever_is_nearer_death():
    creatures = {
        "fresh": dying().creature,
        "failing": dying().set(failures=1).creature,
        "priest": fifth(medicine=9).creature,
    }
    plan = plan_care(Ward(Prognoses(fifth().rules), creatures), ["fresh", "failing"], ["priest"])
    assert plan.patients == {"priest": ["failing", "fresh"]}


def test_the_forecast_of_a_rest():
    pat = stable(exhaustion=3)
    forecast = recovery(pat.rules, pat.creature, "rest", None)
    assert (forecast.chance, forecast.days) == (1, 3)
    pat.do("options", options={"long_rest_heals": False})
    assert recovery(pat.rules, pat.creature, "rest", None).chance == 0
