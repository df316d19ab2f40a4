"""B15."""

import pytest

from bleedout_rules import RULESETS, Healer
from tests.rules.patient import birthright, critical, dying, moderate, serious, treated


def stable(patient):
    return patient.fate("stabilise")


def test_rest_is_refused_while_bleeding_or_dying():
    assert "B15: pat is still bleeding: stabilise" in serious().refuses("rest")
    assert "B15: pat is still bleeding: stabilise" in critical().refuses("rest")
    assert "B15: pat is dying" in dying().refuses("rest")


def test_time_alone_never_heals():
    moderate().wait(10**9).shows(hp=0, wp=7).tells()


def test_rest_first_ends_trauma_knockouts_and_prone():
    birthright(hp=40).hit(24).do("rest").has()
    moderate().hit(1).do("rest", activity="active").has("staggered")
    moderate().do("exert", 14).do("rest", activity="active").has("staggered")
    moderate().do("exert", 5, 6, 6).do("rest", activity="active").has("staggered")
    stable(critical(2)).do("rest", 12).has("helpless", "prone", "stable", "unconscious")


def test_rest_ends_tending():
    pat = stable(critical(2)).do("tend", heal=9).do("rest", 12).do("disturb")
    assert pat.wait(1, 20).checks == [("fortitude", 0, 20)]


@pytest.mark.parametrize(
    ("level", "con", "hp", "activity", "gain"),
    [
        (3, 14, 10, "active", 2),
        (3, 14, 10, "rest", 5),
        (3, 14, 10, "complete", 7),
        (3, 14, 60, "active", 5),
        (3, 14, 60, "rest", 10),
        (3, 14, 60, "complete", 15),
        (1, 10, 10, "active", 1),
        (1, 4, 60, "complete", 3),
        (3, 14, 99, "rest", 1),
    ],
)
def test_hit_points_a_day(level, con, hp, activity, gain):
    pat = birthright(hp=100, current_hp=hp, level=level, con=con)
    pat.do("rest", activity=activity).shows(hp=hp + gain)


def test_each_day_goes_by_the_wound_at_its_start():
    pat = birthright(current_hp=8, level=2).do("rest", days=3).shows(hp=18)
    assert pat.told[-1] == "pat rests for 3 days: +10 HP, +0 WP."


def test_care_doubles_the_day_before_rounding():
    def rest(face):
        pat = birthright(hp=100, current_hp=10, level=5)
        return pat.do("rest", face, activity="complete", carer=3)

    assert rest(12).shows(hp=25).checks == [("heal", 3, 15)]
    assert rest(12).told[0] == "Day 1: good care doubles pat’s recovery."
    rest(11).shows(hp=17).tells("B15 care_failed", "B15 rested")


def test_care_is_rolled_only_while_there_is_something_to_mend():
    birthright().do("rest", days=3660, carer=5).tells()
    birthright(current_hp=19).do("rest", 1, days=3660, carer=5).shows(hp=20)
    birthright().do("ability_damage", ability="dex", amount=2).do("rest", 10, days=9, carer=5)
    moderate().set(hp=20).do("rest", 1, 1, 1, days=3, carer=0, activity="active").shows(wp=7)


@pytest.mark.parametrize("care", [1, 20])
@pytest.mark.parametrize(("carer", "check"), [(3, "heal"), (2, "fortitude")])
def test_a_better_carer_makes_the_wound_roll_whatever_came_of_the_care(care, carer, check):
    assert moderate(fort=2).do("rest", care, 1, carer=carer).checks[1] == (check, carer, 15)


def test_a_moderate_wound():
    moderate().do("rest", days=3660, activity="active").shows(hp=20, wp=7)
    moderate().do("rest", 14).shows(wp=7).tells("B15 not_mended", "B15 rested")
    assert moderate().do("rest", 15).shows(wp=8).told == [
        "Day 1: pat regains 1 wound point.",
        "pat rests for a day: +1 HP, +1 WP.",
    ]
    moderate().do("rest", 15, 15, carer=0).shows(wp=9)
    moderate().do("rest", activity="complete").shows(wp=8)
    moderate().do("rest", 15, 15, days=2, carer=0, activity="complete").shows(wp=10)


def test_rest_goes_on_while_only_wound_points_return():
    moderate().set(hp=20).do("rest", days=3, activity="complete").shows(wound="unhurt")


def test_a_serious_wound():
    stable(serious()).do("rest", days=3660).shows(hp=20, wp=4)
    stable(serious()).do("rest", 17, activity="complete").shows(wp=4)
    stable(serious()).do("rest", 18, activity="complete").shows(wp=5)
    stable(serious()).do("rest", 15, 18, activity="complete", carer=0).shows(wp=6)
    pat = stable(serious()).do("rest", 18, 18, days=2, activity="active")
    pat.tells("B15 wound_needs_complete_rest", "B15 strain_borne", "B15 strain_borne", "B15 rested")


def test_a_rest_that_cannot_mend_the_wound_says_why_once():
    assert stable(serious()).do("rest", days=3).told == [
        "pat’s wound points do not return: a serious wound needs complete rest, or a ritual.",
        "pat rests for 3 days: +3 HP, +0 WP.",
    ]
    moderate().do("rest", days=3, activity="active").tells("B15 wound_needs_rest", "B15 rested")
    pat = stable(critical()).do("rest", days=3, skip_lethal_roll=True)
    pat.tells("B15 lethal_roll_declined", "B15 rested")
    moderate(con=None).do("rest").tells("B11 rest_needs_constitution")
    birthright(con=None).do("rest").tells()


def test_an_active_day_ends_first_aid_but_not_stable():
    pat = treated(serious()).do("rest", 15, 12, activity="active", carer=5)
    pat.shows(wp=3, treated=False).has("stable", "staggered")
    assert pat.checks[1] == ("heal", 5, 18)
    assert pat.outcome.stopped_on_day is None


def test_an_active_day_that_is_lethal_ends_the_rest():
    pat = stable(serious().set(wp=1)).do("rest", 1, 1, 1, 1, 11, days=9, activity="active", carer=9)
    pat.shows(lethal=1).has("bleeding", "helpless", "prone", "unconscious")
    assert pat.checks[-1] == ("fortitude", 0, 11)
    assert pat.outcome.stopped_on_day == 2
    assert pat.told[-2:] == [
        "pat rests for 2 days: +2 HP, -1 WP.",
        "pat’s rest ends on day 2: they need help now.",
    ]


def test_a_critical_wound():
    def rest(*faces, **fields):
        return stable(critical(3)).do("rest", *faces, **fields)

    assert rest(13).shows(lethal=2).told[0] == "Day 1: pat recovers from 1 lethal damage."
    rest(12).shows(lethal=3).tells("B15 not_mended", "B15 rested")
    rest(4).shows(wound="critical")
    rest(15, 13, carer=0).shows(lethal=1)
    pat = rest(12, 3, 5, days=9).has("dying", "helpless", "prone", "unconscious")
    pat.tells(
        "B15 not_mended", "B15 relapsed", "B10 dying_count", "B15 rested", "B15 rest_cut_short"
    )
    assert pat.outcome.stopped_on_day == 2


def test_a_relapse_puts_even_the_treated_under():
    treated(critical(3)).do("rest", 3, 5).has("dying", "helpless", "prone", "unconscious")


def test_a_day_begun_with_lethal_damage_is_complete_rest():
    stable(critical(3, level=4)).do("rest", 12, activity="active").shows(hp=6)


def test_the_last_lethal_point_leaves_it_serious_and_stable_with_nothing_spilt():
    pat = stable(critical()).do("rest", 15, 11, carer=0).shows(wp=0, lethal=0, wound="serious")
    pat.has("stable", "staggered")


def test_prone_ends_only_with_a_day_that_leaves_it_conscious():
    pat = stable(critical(2)).do("rest", 12).has("helpless", "prone", "stable", "unconscious")
    pat.do("rest", 11, days=5).has("stable", "staggered")


@pytest.mark.parametrize(
    ("lethal", "fort", "natural", "risk"),
    [
        # At DC 10 + lethal and +0, faces up to the lethal damage kill, and 11 less it help.
        (5, 0, False, None),
        (6, 0, False, (30, 25)),
        (12, 0, False, (60, 0)),
        (12, 0, True, (60, 5)),
        (12, 7, False, None),
        (12, 6, False, (30, 25)),
    ],
)
def test_a_lethal_roll_can_be_skipped_only_when_likelier_to_kill(lethal, fort, natural, risk):
    pat = stable(critical(lethal, {"natural_saves": natural}, fort=fort))
    if risk is None:
        pat.do("rest", 20, skip_lethal_roll=None).shows(lethal=lethal - 1)
        return
    pat.do("rest", days=30, skip_lethal_roll=None).shows(lethal=lethal, hp=20, wound="critical")
    pat.tells("B15 lethal_roll_too_risky", "B15 rested")
    assert "likelier to kill ({}%) than to help ({}%)".format(*risk) in pat.told[0]


def test_the_risk_of_the_lethal_roll_is_judged_each_day_with_the_carer_and_the_banked_spell():
    pat = critical(9).do("cure", spell="critical")
    pat.do("rest", 15, days=9, skip_lethal_roll=None).shows(lethal=8)
    assert pat.checks == [("fortitude", 4, 19)]
    assert pat.told[1].startswith("From day 2, pat skips the roll against lethal damage")
    pat.do("rest", 1, 15, carer=3, skip_lethal_roll=None).shows(lethal=7)


def test_a_skipped_lethal_roll_keeps_the_banked_spell():
    pat = critical(12).do("cure", spell="critical").do("rest", skip_lethal_roll=None)
    assert pat.do("rest", 1, 13, carer=5, skip_lethal_roll=None).checks[1] == ("heal", 9, 22)


def test_the_lethal_roll_can_be_declined_and_the_banked_spell_waits_for_a_carer():
    pat = critical(3).do("cure", spell="critical").do("rest", days=99, skip_lethal_roll=True)
    assert pat.shows(lethal=3, hp=20).do("rest", 1, 4, carer=5).checks[1] == ("heal", 9, 13)


@pytest.mark.parametrize(
    ("make", "activity", "days"),
    [
        (birthright, "active", 6),
        (birthright, "rest", 3),
        (birthright, "complete", 2),
        (moderate, "active", 12),
        (lambda: stable(serious()), "rest", 12),
    ],
)
def test_days_to_mend_three_points_of_each_ability(make, activity, days):
    pat = make().do("ability_damage", ability="str", amount=3)
    pat.do("ability_damage", ability="dex", amount=1).do("ability_damage", ability="dex", amount=2)
    assert pat.told == ["pat takes 2 Dexterity damage."]
    assert pat.do("rest", days=days - 1, activity=activity).view.ability_damage.keys() == {
        "str",
        "dex",
    }
    pat.do("rest", activity=activity).shows(ability_damage={})


def test_what_is_shown_of_ability_damage_rounds_up_and_changes_nothing_else():
    pat = birthright().do("ability_damage", ability="con", amount=4).shows(max_wp=10, max_hp=20)
    pat.do("rest", activity="complete").shows(ability_damage={"con": 3})
    pat.do("rest", activity="active").shows(ability_damage={"con": 2})
    pat.do("rest", 15, carer=0).shows(ability_damage={})


def test_no_fraction_is_saved_up_past_wholeness():
    pat = birthright().do("ability_damage", ability="wis", amount=1).do("rest", activity="complete")
    pat.do("ability_damage", ability="wis", amount=1).do("rest", activity="active")
    pat.shows(ability_damage={"wis": 1})


def test_ability_damage_does_not_mend_while_critical():
    pat = stable(critical()).do("ability_damage", ability="str", amount=1)
    pat.do("rest", days=99, skip_lethal_roll=True).shows(ability_damage={"str": 1})


def test_downtime_and_a_nights_sleep_as_steps():
    rules = RULESETS["birthright"]
    plain = {"do": "rest", "days": 1, "activity": "rest", "carer": None, "skip_lethal_roll": None}
    assert rules.sleep_step(8, True, "rest", None, **rules.plan_choices({})).model_dump() == plain
    assert rules.rest_step(
        7, "complete", Healer(bonus=4), skip_lethal_roll=None
    ).model_dump() == plain | {
        "days": 7,
        "activity": "complete",
        "carer": 4,
    }
    assert rules.rest_step(1, "rest", None) == rules.parse_step({"do": "rest"})
