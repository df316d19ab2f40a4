"""The GM's overrides under Birthright."""

import pytest

from tests.rules.patient import birthright, critical, dying, moderate, serious, treated


def test_pools_are_set_with_no_roll_and_the_rest_follows():
    pat = birthright().do("override", set={"hp": 0, "wp": 0, "lethal": 2}, reason="A trap")
    pat.has("bleeding", "helpless", "prone", "unconscious").wait(1, 20)
    assert pat.status.reasons["unconscious"].cause.facts["reason"] == "A trap"
    pat.set(lethal=0, wp=10, temp_hp=4).shows(wound="light", temp_hp=4).has("prone")
    assert "Wound points set to 10 for pat." in pat.told


def test_pools_stay_in_range():
    birthright().set(hp=99, wp=99).shows(hp=20, wp=10).set(hp=-5).shows(hp=0, wp=10)
    birthright(str=None).set(wp=3, lethal=3).shows(wp=None, lethal=0).set(hp=-5).has("dead")


def test_a_pool_set_lower_is_a_loss_and_one_set_higher_is_not():
    treated(serious()).set(hp=9).shows(treated=True).set(hp=8).shows(treated=False)
    serious().fate("stabilise").set(wp=3).has("bleeding", "stunned")
    assert "bleeding" in treated(critical()).set(lethal=2).view.conditions
    treated(critical(2)).set(lethal=1).shows(treated=True)


def test_clearing_lethal_damage_ends_dying():
    dying().set(lethal=0).has("bleeding", "prone", "stunned")


def test_raising_the_pools_of_the_dead_brings_them_back_unless_lethal_damage_is_left():
    dying().wait(3).set(hp=20).has("dead").set(lethal=0, wp=10).has("prone")
    birthright().fate("kill").set(temp_hp=3).set(hp=5).has("dead").set(hp=6).has()


def test_stabilise_ends_dying():
    pat = dying().fate("stabilise").tells("GM stabilised_by_gm", "B2 wound_eased")
    pat.wait(1000).shows(lethal=2).has("helpless", "prone", "stable", "unconscious")


def test_stabilise_does_nothing_for_the_dead():
    dying().wait(3).fate("stabilise").has("dead").tells()


def test_kill_leaves_the_pools():
    moderate().hit(1).fate("kill").shows(hp=0, wp=6, wound="dead").tells(
        "GM killed_by_gm", "B2 died"
    )


@pytest.mark.parametrize(
    ("kill", "view"),
    [
        (lambda: dying().wait(3), {"lethal": 2, "wound": "critical"}),
        (lambda: birthright(hp=99).hit(50, 1), {"hp": 49, "wound": "light"}),
        (lambda: birthright().hit(50, 1), {"lethal": 20, "wound": "critical"}),
        (lambda: birthright(hp=42).hit(50, 1), {"wp": 2, "wound": "serious"}),
        (lambda: birthright(str=None).hit(30), {"hp": 0, "wound": "light"}),
        (lambda: birthright(con=None).hit(40), {"wp": 0, "lethal": 0, "wound": "serious"}),
        (lambda: birthright(con=None, str=None).hit(40), {"hp": 0, "wound": "light"}),
    ],
)
def test_revive_keeps_the_pools_and_leaves_it_out_of_danger(kill, view):
    pat = kill().has("dead").fate("revive").shows(**view)
    assert pat.told[0] == "The GM rules that pat lives."
    pat.wait(10_000).shows(**view)


def test_a_condition_forced_on_stays_until_released():
    pat = birthright().force(stunned=True).hit(11).wait(5).do("rest").has("stunned")
    assert pat.status.forced == {"stunned": True}
    assert "stunned" in pat.refuses("exert")
    pat.do("override", release=["stunned", "prone"]).has()
    assert pat.told == ["Stunned follows the rules again for pat."]


def test_a_condition_forced_off_stays_off_until_the_wound_level_changes():
    pat = moderate().force(staggered=False).wait(5).do("restore", amount=5).has()
    assert pat.status.forced == {"staggered": False}
    pat.set(wp=4).tells(
        "GM pool_set", "B2 wound_worsened", "GM override_lapsed", "B6 morale_broken"
    )
    pat.fate("stabilise").has("stable", "staggered")


def test_a_force_outlasts_the_pools_set_in_the_same_step():
    birthright().do("override", set={"wp": 7}, force={"staggered": False}).has()


def test_forcing_the_other_way_replaces_a_force():
    pat = moderate().force(staggered=False).force(staggered=True).has("staggered")
    assert pat.force(staggered=False).has().told == ["Staggered is forced off for pat."]


def test_a_stun_forced_off_no_longer_refuses_exertion():
    moderate().hit(1).force(stunned=False).has("staggered").do("exert", 15)


def test_a_forced_condition_is_not_hidden():
    serious().force(staggered=True).has("bleeding", "staggered", "stunned")


def test_forced_helplessness_counts_for_a_blow():
    birthright().force(helpless=True).hit(2).shows(hp=20, wp=8)
    pat = birthright().force(unconscious=True).has("helpless", "prone", "unconscious")
    pat.hit(2).shows(hp=20, wp=8).force(helpless=False).hit(2).shows(hp=18, wp=8)


def test_one_forced_awake_is_not_helpless_and_tears_its_wound_by_exertion():
    pat = critical().set(hp=5).force(unconscious=False).has("bleeding", "prone")
    pat.hit(1).shows(hp=4).do("exert", 12).shows(lethal=2)
    dying().force(unconscious=False).do("attacked").do("exert").shows(lethal=3)


def test_prone_can_be_forced_either_way():
    assert "GM: The GM has forced pat prone" in birthright().force(prone=True).refuses("stand")
    moderate().force(prone=True).hit(3)
    assert "not prone" in treated(critical()).force(prone=False).refuses("stand")


@pytest.mark.parametrize("force", [{"bleeding": False}, {"stable": True}])
def test_bleeding_forced_off_stops_the_clock_until_released(force):
    pat = serious().force(**force).wait(1000).has("stable", "staggered")
    pat.do("override", release=list(force)).wait(99).wait(1, 17).shows(wp=3)


def test_forcing_death_or_the_end_of_dying_is_a_fate():
    pat = dying().force(dying=False).shows(wound="critical").force(dead=True).has("dead")
    assert pat.force(dead=False).shows(wound="critical").status.forced == {}
    serious().force(dead=False, dying=False).has("bleeding", "stunned")
