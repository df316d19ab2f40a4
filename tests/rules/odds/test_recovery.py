import pytest

from bleedout_rules import Healer
from bleedout_rules.odds import recovery
from tests.rules.patient import birthright, critical, moderate, novus, serious


def outlook(pat, activity, carer=None):
    found = recovery(pat.rules, pat.creature, activity, carer)
    return pytest.approx((found.chance, found.days), rel=1e-12)


def test_the_whole_need_no_days():
    assert outlook(birthright(), "rest") == (1, 0)


def test_three_wound_points_at_three_saves_in_ten():
    assert outlook(moderate().set(hp=20), "rest") == (1, 10)


def test_the_slower_of_hit_points_and_wound_points_decides():
    # Light for 10 days at 1 a day, then minor for 4 at 3.
    assert outlook(moderate(), "complete") == (1, 14)


def test_a_carer_who_doubles_half_the_days():
    # One day if the care is good, and two if it is not.
    assert outlook(moderate().set(hp=20, wp=8), "complete", Healer(bonus=4)) == (1, 1.5)


def test_a_critical_wound_can_relapse():
    # DC 11 at +0: ten faces mend it and one relapses. Then 5 points at 3 in 20, and 5 at 1 a day.
    pat = critical().fate("stabilise").set(hp=20)
    assert outlook(pat, "complete") == (10 / 11, 20 / 11 + 5 / 0.15 + 5)


def test_a_lethal_roll_likelier_to_kill_is_made_only_when_asked_for():
    # At +0 with N lethal damage, 11 - N faces mend a point and N faces kill.
    pat = critical(6).fate("stabilise")
    assert recovery(pat.rules, pat.creature, "complete", None).chance == 0
    rolled = recovery(pat.rules, pat.creature, "complete", None, skip_lethal_roll=False)
    assert rolled.chance == pytest.approx(5 * 6 * 7 * 8 * 9 * 10 / 11**6)


@pytest.mark.parametrize(
    ("make", "activity"),
    [
        (moderate, "active"),
        (lambda: serious().fate("stabilise"), "rest"),
        (lambda: serious().fate("stabilise"), "active"),
        (serious, "complete"),
        (lambda: moderate(con=None), "complete"),
        (lambda: birthright().fate("kill"), "complete"),
        (lambda: birthright(hp=10**6, current_hp=1), "complete"),
        (lambda: novus().do("stat_damage", stat="con", amount=1), "rest"),
        (lambda: novus(current_hp=-1), "complete"),
    ],
)
def test_some_never_recover_that_way(make, activity):
    pat = make()
    found = recovery(pat.rules, pat.creature, activity, None)
    assert (found.chance, found.days) == (0, None)


def test_novus_needs_no_dice():
    pat = novus(hp=50, current_hp=4)
    assert outlook(pat, "rest") == (1, 4)
    assert outlook(pat.do("stat_damage", stat="con", amount=6), "complete") == (1, 6)
