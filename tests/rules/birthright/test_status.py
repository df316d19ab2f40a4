"""What a GM is shown of a Birthright creature."""

import pytest

from bleedout_rules import Healer, words
from tests.rules.patient import birthright, critical, dying, moderate, serious, treated

ALWAYS = {"damage", "ability_damage", "override", "sheet"}
TURNS = {"start_turn", "end_turn", "advance"}
HURT = {"restore", "cure"}


def why(pat):
    return {
        condition: (reason.rule, reason.cause.kind, reason.ends.key.removeprefix("ends."))
        for condition, reason in pat.status.reasons.items()
    }


def test_each_condition_names_the_event_that_caused_it():
    pat = moderate().hit(3, 17)
    blow, _, fall, _ = pat.outcome.events
    reasons = pat.wait(5).do("restore", amount=1).status.reasons
    assert {condition: reason.cause for condition, reason in reasons.items()} == {
        "bleeding": blow,
        "prone": fall,
        "stunned": blow,
        "wound": blow,
    }


def test_reasons_follow_a_creature_down():
    pat = birthright().hit(21)
    assert why(pat) == {
        "stunned": ("B5", "trauma_stunned", "trauma"),
        "wound": ("B2", "damaged", "wound_moderate"),
    }
    assert why(pat.wait(1))["staggered"] == ("B6", "damaged", "staggered_by_wound")
    assert why(pat.do("exert", 14))["stunned"] == ("B7", "exertion_stunned", "winded")
    assert why(pat.wait(1).do("attacked", 14))["stunned"] == ("B7", "attack_stunned", "trauma")
    assert why(pat.hit(1))["stunned"] == ("B5", "trauma_stunned", "trauma")
    assert why(pat.hit(8, 18))["bleeding"] == ("B8", "damaged", "serious_bleeding")
    assert why(pat)["stunned"] == ("B6", "damaged", "stunned_by_wound")
    assert why(pat.wait(1).do("act", 18))["staggered"] == ("B7", "act_won", "partial_action")
    assert why(pat.wait(99, 1, 11)) == {
        "bleeding": ("B9", "bled_wp", "critical_bleeding"),
        "helpless": ("B6", "bled_wp", "with_unconsciousness"),
        "prone": ("B8", "bled_wp", "prone"),
        "unconscious": ("B6", "bled_wp", "unconscious_by_wound"),
        "wound": ("B2", "bled_wp", "wound_critical"),
    }
    assert why(pat.wait(1, 1, 1, 2))["dying"] == ("B10", "survival_failed", "dying")
    assert "death in 2 rounds" in words.say_phrase(pat.status.reasons["dying"].ends)
    assert why(pat.wait(2)) == {
        "dead": ("B10", "time_ran_out", "dead"),
        "wound": ("B2", "time_ran_out", "wound_dead"),
    }
    assert why(pat.fate("revive"))["stable"] == ("GM", "revived_by_gm", "stable_wound")


def test_a_repeated_stagger_is_put_down_to_the_later_blow():
    pat = birthright({"light_trauma": "every_blow"}).hit(11).hit(1)
    assert pat.status.reasons["staggered"].cause is pat.outcome.events[-1]


def test_a_knockout_says_when_it_ends():
    reason = moderate().do("exert", 5, 2, 3).wait(1).status.reasons["unconscious"]
    assert (reason.rule, reason.cause.roll.faces) == ("B6", (5,))
    assert words.say_phrase(reason.ends) == "Ends in 4 rounds."


def test_a_creature_that_joined_hurt_and_a_forced_condition_have_causes_too():
    assert why(birthright(current_hp=3).force(prone=True)) == {
        "prone": ("GM", "forced_on", "forced"),
        "wound": ("B2", "joined", "wound_light"),
    }


@pytest.mark.parametrize(
    ("make", "deadline"),
    [
        (moderate, None),
        (lambda: birthright().hit(11), "B5: Stagger ends in 1 round"),
        (lambda: moderate().hit(1), "B5: Stun ends in 1 round"),
        (lambda: moderate().do("exert", 14), "B7: Stun ends in 1 round"),
        (lambda: moderate().do("exert", 5, 2, 3), "B6: Wakes in 5 rounds"),
        (lambda: serious().wait(60), "B8: Fortitude DC 18 in 4 minutes"),
        (
            lambda: serious().do("tend", heal=1).wait(10).do("tend", heal=None),
            "B8: Heal DC 18 in 9 minutes",
        ),
        (lambda: critical().do("tend", heal=1), "B9: Heal DC 20 in 1 round"),
        (lambda: critical().wait(49, *[20] * 49), "B9: Fortitude DC 20 in 1 round"),
        (lambda: critical(fort=5).wait(42, 1, 17, 15, 15, 15, 15), "B9: Stable in 8 rounds"),
        (lambda: dying().wait(3), None),
    ],
)
def test_the_next_deadline(make, deadline):
    assert make().deadline == deadline


@pytest.mark.parametrize(
    ("make", "severity", "at_risk", "steps"),
    [
        (birthright, 0, False, {"correct"}),
        (
            lambda: birthright().do("ability_damage", ability="str", amount=1),
            1,
            False,
            {"correct", "rest"},
        ),
        (
            lambda: birthright().set(hp=0, temp_hp=1),
            2,
            False,
            {*HURT, "first_aid", "rest", "correct"},
        ),
        (moderate, 3, False, {*HURT, "ritual", "first_aid", "exert", "attacked", "rest"}),
        (lambda: moderate().hit(1), 3, False, {*HURT, *TURNS, "ritual", "first_aid", "rest"}),
        (lambda: moderate(con=None), 3, False, {"restore"}),
        (serious, 4, True, {*HURT, *TURNS, "ritual", "tend", "exert", "act"}),
        (critical, 5, True, {*HURT, *TURNS, "tend"}),
        (lambda: critical().fate("stabilise"), 5, False, {*HURT, "first_aid", "disturb", "rest"}),
        (
            lambda: treated(critical().do("tend", heal=1)),
            5,
            False,
            {*HURT, "tend", "exert", "attacked", "stand", "rest"},
        ),
        (dying, 6, True, {*HURT, *TURNS}),
    ],
)
def test_severity_risk_and_the_steps_that_apply(make, severity, at_risk, steps):
    status = make().status
    assert (status.severity, status.at_risk) == (severity, at_risk)
    assert set(status.steps) == ALWAYS | steps


def test_the_dead_can_only_be_overruled_or_raised():
    status = serious().fate("kill").status
    assert (status.severity, status.at_risk) == (7, False)
    assert status.steps == ["override", "raise_dead", "sheet"]


def test_a_healer_must_have_the_skill_and_be_able_to_use_it():
    assert moderate(heal=0).status.healer == Healer(bonus=0)
    assert birthright().status.healer is None
    unable = [serious(heal=5), critical(heal=5), birthright(heal=5).force(helpless=True)]
    assert [pat.status.healer for pat in [*unable, birthright(heal=5).fate("kill")]] == [None] * 4
