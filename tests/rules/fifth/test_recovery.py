"""F3 and F4, and the GM's overrides."""

import pytest

from bleedout_rules import InvalidInput
from tests.rules.fifth.test_going_down import DYING, KNOCKED_OUT, STABLE, dying, stable
from tests.rules.patient import fifth


def knocked_out(options=None, **sheet):
    return fifth(options, **sheet).hit(20, knock_out=True).has(*KNOCKED_OUT)


@pytest.mark.parametrize("hours", [1, 4])
def test_the_stable_gain_a_hit_point_after_their_hours(hours):
    for pat in (stable(hours), dying().wait(3, 10, 10, 10, hours)):
        assert not pat.status.at_risk
        pat.wait(600 * hours - 1).do("end_turn").has(*STABLE)
        assert pat.deadline == "F3: Wakes in 1 round"
        pat.do("start_turn").shows(hp=1).has("prone")


def test_a_knock_out_lasts_an_hour_from_the_latest_pulled_blow():
    knocked_out().wait(599).has(*KNOCKED_OUT).wait(1).shows(hp=1).has("prone")
    pat = knocked_out().wait(599).hit(1, knock_out=True)
    pat.wait(599).has(*KNOCKED_OUT).wait(1).has("prone")


def test_any_healing_wakes_even_one_with_nothing_to_heal():
    knocked_out().do("restore", amount=1).shows(hp=2).has("prone")
    knocked_out(hp=1).do("restore", amount=1).shows(hp=1).has("prone")
    stable().do("restore", amount=99).shows(hp=20).has("prone").wait(10**9).tells()


def test_medicine_is_dc_10_with_no_natural_faces():
    pat = dying().do("stabilize", 6, skill=3).do("stabilize", 20, skill=-11).has(*DYING)
    assert pat.do("stabilize", 7, 2, skill=3).has(*STABLE).deadline == "F3: Wakes in 2 hours"
    dying().do("stabilize", 1, 1, skill=9).has(*STABLE)
    pat = knocked_out().do("stabilize", 9, skill=0).has(*KNOCKED_OUT)
    pat.do("stabilize", 10, skill=0).shows(hp=1).has("prone")
    knocked_out().do("stabilize").has("prone")


def test_nobody_else_can_be_stabilised():
    for pat in (fifth(current_hp=1), stable()):
        assert "neither dying nor knocked out" in pat.refuses("stabilize", skill=3)


def test_the_sixth_level_of_exhaustion_kills():
    pat = fifth(exhaustion=1).do("exhaust", levels=4).shows(exhaustion=5).has()
    pat.do("exhaust", levels=9).shows(hp=20, exhaustion=6).has("dead")


@pytest.mark.parametrize(("do", "field"), [("restore", "amount"), ("exhaust", "levels")])
def test_healing_and_exhaustion_are_at_least_1(do, field):
    with pytest.raises(InvalidInput, match="at least 1"):
        fifth().do(do, **{field: 0})


def test_each_day_is_a_long_rest():
    assert "dying" in dying().refuses("rest")
    pat = stable(exhaustion=4, temp_hp=3).do("rest").shows(hp=20, temp_hp=0, exhaustion=3).has()
    assert any(told.endswith("takes a long rest: +19 HP.") for told in pat.told)
    pat.do("rest", days=2).shows(exhaustion=1).do("rest", days=9).shows(exhaustion=0)
    pat.do("rest").tells()


def test_a_rest_that_gives_no_hit_points_still_wakes_and_says_so():
    options = {"long_rest_heals": False}
    for pat in (stable(options=options), knocked_out(options)):
        pat.do("rest", days=9).shows(hp=1).has()
        assert "no hit points" in pat.told[-1]


def test_setting_the_counts():
    dying().set(successes=2, failures=2).has(*DYING).set(successes=3).has(*STABLE)
    dying().set(failures=3).has("dead").set(failures=2).has(*DYING)
    fifth().set(exhaustion=6).has("dead").set(exhaustion=5).shows(hp=20).has()
    fifth().set(successes=2).shows(successes=0)
    dying().wait(1, 10).set(hp=4, failures=1).shows(hp=4, successes=0, failures=1)


def test_setting_hit_points():
    fifth().set(hp=-3).shows(hp=0).has(*DYING)
    stable().set(hp=0).has(*STABLE).set(hp=3).has("prone")
    knocked_out().set(hp=2).has("prone")
    pat = dying({"failures_last": "until_rest"}).wait(2, 1, 1).set(hp=0).has("dead")
    pat.set(hp=1).shows(failures=2).has("prone")


def test_fates_roll_nothing():
    assert dying().fate("stabilise").has(*STABLE).deadline == "F3: Wakes in 4 hours"
    dying().wait(2, 1, 1).fate("revive").shows(hp=0, failures=0).has(*STABLE)
    fifth(important=False).hit(20).fate("revive").shows(hp=1).has()
    fifth().do("exhaust", levels=6).fate("revive").shows(hp=20, exhaustion=5).has()


def test_forcing_a_condition_off_ends_its_cause_where_the_rules_can():
    pat = dying().force(dying=False).has(*STABLE).force(stable=False).has(*DYING)
    assert pat.status.forced == {}
    assert knocked_out().force(unconscious=False).force(prone=False).has().status.forced == {}


def test_the_dying_may_be_kept_awake_until_they_rise():
    pat = dying().force(unconscious=False).do("stand").wait(1, 9).has("dying")
    pat.do("restore", amount=1).hit(1).has(*DYING)


def test_one_that_is_held_stable_makes_no_saves():
    pat = dying().force(stable=True).wait(9).has(*STABLE)
    pat.do("override", release=["stable"]).has(*DYING)
