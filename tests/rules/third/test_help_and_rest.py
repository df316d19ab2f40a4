"""T4 and T5, and the GM's overrides."""

import pytest

from bleedout_rules import Healer, InvalidInput
from bleedout_rules.core import Urgency
from bleedout_rules.core.happenings import Healed, HealingSpell
from tests.rules.patient import THREE_FIVE, third
from tests.rules.third.test_injury import AWAKE, DYING, STABLE, unaided


def awake(hp=-3, **sheet):
    return unaided(hp, **sheet).wait(600, 20).has(*AWAKE)


def test_stabilising_is_dc_15_with_no_natural_faces():
    pat = third(current_hp=-3).do("stabilize", 10, skill=4).has(*DYING)
    pat.do("stabilize", 20, skill=-6).has(*DYING).do("stabilize", 11, skill=4).has(*STABLE)
    assert not pat.status.at_risk
    third(current_hp=-3).do("stabilize", 1, skill=14).has(*STABLE)


def test_who_can_be_stabilised():
    assert "not below 0" in third(current_hp=0).refuses("stabilize")
    assert "already" in third(current_hp=-1).do("stabilize").refuses("stabilize", skill=3)
    awake().do("stabilize").has(*AWAKE).tells("T4 aided")


@pytest.mark.parametrize("help_", [{"do": "stabilize"}, {"do": "restore", "amount": 1}])
def test_help_keeps_the_count_of_one_that_was_stable_and_starts_it_for_the_dying(help_):
    unaided().wait(500).do(**help_).wait(99).wait(1, 20).has(*AWAKE)
    third(current_hp=-3).do(**help_).wait(599).wait(1, 20).has(*AWAKE)


def test_stopping_a_bleed():
    pat = third()
    assert "not bleeding" in pat.refuses("stop_bleeding")
    pat.hit(22, bleed=3).do("stabilize").shows(bleed=3)
    pat.do("stop_bleeding", 10, skill=4).shows(bleed=3)
    pat.do("stop_bleeding", 11, skill=4).shows(bleed=0).hit(1, bleed=1)
    pat.do("stop_bleeding").has(*DYING)


@pytest.mark.parametrize(
    ("amount", "conditions"), [(2, STABLE), (3, ["disabled", "prone"]), (4, ["prone"])]
)
def test_healing_stops_a_bleed_and_takes_it_out_of_risk(amount, conditions):
    pat = third().hit(23, bleed=2).do("restore", amount=amount).has(*conditions)
    assert (pat.view.hp, pat.status.at_risk) == (amount - 3, False)


def test_healing_keeps_its_waking_and_is_at_least_1():
    pat = awake().do("restore", amount=1).has(*AWAKE)
    with pytest.raises(InvalidInput, match="amount"):
        pat.do("restore", amount=0)


def test_a_cure_at_full_hit_points_stops_a_bleed():
    pat = third().hit(0, bleed=2)
    (step,) = pat.rules.steps_for(Healed(kind="healed", amount=0, cure=HealingSpell(spell="light")))
    assert "restore" in pat.status.steps
    pat.do(**step).shows(hp=20, bleed=0)


def test_exertion_costs_only_the_disabled():
    third(current_hp=1).do("exert").shows(hp=1).tells()
    pat = third(current_hp=0, temp_hp=4).do("exert").shows(hp=-1, temp_hp=4).has(*DYING)
    assert "unconscious" in pat.refuses("exert")
    awake().do("exert").shows(hp=-4).has(*DYING)


def test_what_a_healer_tries_first():
    def job(pat, bonus=0, by_self=False):
        found = pat.rules.treatment(pat.creature, Healer(bonus=bonus), by_self)
        return found and (found.step.do, found.urgency)

    assert job(third().hit(22, bleed=1)) == ("stop_bleeding", Urgency.NOW)
    assert job(third().hit(22), -5) == ("stabilize", Urgency.NOW)
    assert job(third().hit(22), -6) is None
    assert job(unaided()) == ("stabilize", Urgency.SOON)
    assert job(awake()) == ("stabilize", Urgency.OUT_OF_DANGER)
    assert job(awake().do("stabilize")) is None
    assert job(third().hit(19, bleed=1), by_self=True) == ("stop_bleeding", Urgency.NOW)
    assert job(third().hit(20, bleed=1), by_self=True) is None


def test_a_healer_who_is_down_is_given_no_patient_though_they_will_come_round():
    pat = third(heal=4).hit(22).do("stabilize")
    assert not pat.rules.is_available(pat.creature)
    assert pat.rules.is_available(pat.do("restore", amount=3).creature)


def test_rest_is_refused_at_risk_carer_or_not():
    assert "bleeding" in third().hit(1, bleed=1).refuses("rest", carer=9)
    assert "dying" in third(current_hp=-1).refuses("rest", carer=9)
    assert "want of aid" in unaided().refuses("rest", carer=9)


def test_rest_does_nothing_with_no_constitution():
    third(con=None, current_hp=5).do("rest", carer=9).shows(hp=5).tells(
        "T5 rest_needs_constitution"
    )


@pytest.mark.parametrize(
    ("level", "activity", "gain"),
    [(3, "active", 3), (3, "rest", 3), (3, "complete", 6), (0, "rest", 1), (0, "complete", 2)],
)
def test_a_day_of_rest(level, activity, gain):
    third(level=level, current_hp=1).do("rest", days=2, activity=activity).shows(hp=1 + 2 * gain)


def test_a_carer_doubles_the_gain_on_dc_15_and_rolls_only_while_it_is_hurt():
    pat = third(level=2, current_hp=1)
    pat.do("rest", 10, 11, days=2, carer=4, activity="complete").shows(hp=13)
    pat.do("rest", 11, 11, days=30, carer=4).shows(hp=20).do("rest", carer=4).tells()


def test_the_unaided_must_pass_a_daily_roll_before_healing():
    pat = awake().do("rest", 12).shows(hp=-4).has("disabled", "stable")
    pat.do("rest", 14, days=3).shows(hp=-1).do("rest").has("disabled").do("rest").has()


def test_a_rest_ends_in_death_on_its_day():
    pat = unaided(-8, THREE_FIVE).wait(600, 10).do("rest", 11, 11, days=9).has("dead")
    assert (pat.view.hp, pat.outcome.stopped_on_day) == (-10, 2)


def test_a_carer_aids_even_when_their_check_fails():
    awake().do("rest", 1, carer=0).shows(hp=-2).do("rest").shows(hp=-1)


def test_the_count_stands_still_in_a_rest_and_the_unconscious_stay_prone():
    pat = third(current_hp=-3).do("stabilize").wait(590).do("rest", days=2).has(*STABLE)
    assert pat.deadline == "T3: Roll to come round in 1 minute"
    pat.do("rest").has("disabled")
    third().hit(22).do("restore", amount=30).has("prone").do("rest").has()


def test_setting_pools():
    unaided().set(hp=-2).has(*STABLE).set(hp=-3).has(*DYING).set(hp=-10).has("dead")
    third().hit(40).set(hp=-10).has("dead").set(hp=-9).has(*DYING)
    third().set(bleed=3).wait(1).shows(hp=17).set(bleed=0).has()


def test_fates():
    assert not third().hit(23, bleed=2).fate("stabilise").has(*STABLE).status.at_risk
    third().hit(40).fate("revive").shows(hp=-9).has(*STABLE)
    third(con=None).hit(40).fate("revive").shows(hp=1).has()
    third(THREE_FIVE, hp=80).hit(50, 1).fate("revive").shows(hp=30).has()


def test_forcing_a_condition_off_ends_its_cause_where_the_rules_can():
    pat = third().hit(23, bleed=2).force(bleeding=False).shows(bleed=0)
    pat.force(dying=False).has(*STABLE).force(unconscious=False).has(*AWAKE)
    assert pat.force(stable=False).has(*DYING).status.forced == {}


def test_the_dying_may_be_kept_awake_until_they_rise_to_0():
    pat = third(current_hp=-1).force(unconscious=False).do("stand").has("disabled", "dying")
    pat.do("exert").wait(1, 20).shows(hp=-2).has("disabled", "stable")
    pat.do("restore", amount=2).hit(1).has(*DYING)


def test_one_that_is_held_stable_gets_no_worse():
    pat = third(current_hp=-3).force(stable=True).wait(600, 1).shows(hp=-3).has(*STABLE)
    pat.do("override", release=["stable"]).has(*DYING)
