"""N2 and N3."""

import pytest

from bleedout_rules import InvalidInput
from tests.rules.patient import novus


@pytest.mark.parametrize(
    ("hp", "conditions"),
    [
        (1, []),
        (0, ["helpless"]),
        (-1, ["dying", "helpless"]),
        (-10, ["dying", "helpless"]),
        (-11, ["dying", "helpless", "unconscious"]),
        (-20, ["dying", "helpless", "unconscious"]),
        (-21, ["dead"]),
    ],
)
def test_states(hp, conditions):
    novus().hit(20 - hp).shows(hp=hp, conditions=conditions)
    novus(current_hp=hp).shows(hp=hp, conditions=conditions)


def test_each_new_state_is_told():
    pat = novus().hit(19).tells("N2 damaged").hit(1).tells("N2 damaged", "N2 fell_helpless")
    pat.hit(1).tells("N2 damaged", "N2 began_dying")
    pat.hit(10).tells("N2 damaged", "N2 fell_unconscious").hit(1).tells("N2 damaged")
    pat.do("restore", amount=2).tells("N5 restored", "N2 came_round")
    pat.do("restore", amount=10).tells("N5 restored")
    pat.do("restore", amount=1).tells("N5 restored", "N2 back_in_action")
    pat.hit(99).tells("N2 damaged", "N2 died")
    pat.do("sheet", sheet={"con": 11}).tells("Common sheet_changed")


@pytest.mark.parametrize(("margin", "line"), [(11, -24), (10, -23)])
def test_the_point_of_death(margin, line):
    pat = novus({"death_margin": margin}, con=13, current_hp=line + 1)
    assert pat.status.death_at == line
    pat.has("dying", "helpless", "unconscious").hit(1).has("dead")


def test_the_unimportant_die_at_zero():
    novus(important=False).hit(19).has().hit(1).has("dead")


def test_constitution_damage_moves_the_point_of_death():
    pat = novus(current_hp=-18).do("stat_damage", stat="con", amount=2)
    pat.do("stat_damage", stat="speed", amount=9).has("dying", "helpless", "unconscious")
    pat.do("stat_damage", stat=" Constitution", amount=1).has("dead")
    pat.shows(stat_damage={"con": 3, "speed": 9})


def test_constitution_counts_as_at_least_zero():
    assert novus().do("stat_damage", stat="con", amount=99).status.death_at == -11


def test_death_is_checked_when_the_sheet_or_the_margin_changes():
    novus(current_hp=-20).do("sheet", sheet={"con": 9}).has("dead")
    novus(current_hp=-20).do("options", options={"death_margin": 10}).has("dead")
    novus(current_hp=0).do("sheet", sheet={"important": False}).has("dead")


def test_points_lost_stay_lost_but_a_sheet_takes_nobody_below_zero():
    pat = novus(current_hp=5).do("sheet", sheet={"hp": 30, "temp_hp": 2}).shows(hp=15, temp_hp=2)
    pat.do("sheet", sheet={"hp": 10}).shows(hp=0, max_hp=10)
    novus(current_hp=-3).do("sheet", sheet={"hp": 10}).shows(hp=-3)
    novus(current_hp=99).shows(hp=20)


def test_temporary_hit_points_go_first_to_blows_and_to_bleeding():
    pat = novus(temp_hp=5).hit(2, bleed=2).tells("N2 damage_absorbed", "N2 wound_opened")
    pat.wait(2).shows(temp_hp=0, hp=19)
    assert novus(temp_hp=2).hit(5).outcome.events[0].facts == {"amount": 5, "hp_lost": 3}


def test_a_correction_is_no_blow():
    pat = novus(current_hp=-1, temp_hp=2).fate("stabilise").do("correct", amount=3)
    pat.shows(temp_hp=0, hp=-2).has("helpless", "stable").tells("GM corrected")
    novus(temp_hp=2).do("correct", amount=3, temp_first=False).shows(temp_hp=2, hp=17)


def test_wounds_are_listed_worst_first_and_bleed_together_at_the_end_of_a_turn():
    pat = novus().hit(0, bleed=1).tells("N2 wound_opened").hit(1, bleed=3).hit(0, bleed=1)
    pat.shows(bleeds=[3, 1, 1]).has("bleeding").do("start_turn").shows(hp=19).tells()
    assert pat.do("end_turn").shows(hp=14).told == ["pat bleeds for 5."]


def test_the_dying_lose_one_more_only_if_they_were_dying_before_the_loss():
    pat = novus(current_hp=2).hit(0, bleed=2).wait(1).shows(hp=0).wait(1).shows(hp=-2)
    pat.wait(1).shows(hp=-5)


def test_at_exactly_zero_nothing_is_lost():
    novus(current_hp=0).wait(10**9).do("end_turn").shows(hp=0).tells()


def test_bleeding_stops_at_death():
    pat = novus().hit(0, bleed=3).wait(10**9).shows(hp=-21, bleeds=[]).has("dead")
    assert pat.told[0] == "pat bleeds for 18 over 6 rounds."
    novus().hit(50, bleed=3).shows(bleeds=[]).tells("N2 damaged", "N2 died")


def test_a_long_bleed_is_a_few_events():
    pat = novus(hp=1_000_000).hit(0, bleed=1).wait(10**9).has("dead")
    assert len(pat.outcome.events) < 12


def test_healing_closes_no_wound():
    novus().hit(5, bleed=2).do("restore", amount=99).shows(hp=20, bleeds=[2])


def test_open_wounds_and_damaged_stats_are_limited():
    pat = novus().set(bleeds=[1] * 199).hit(0, bleed=1)
    with pytest.raises(InvalidInput, match="at most 200 open wounds"):
        pat.hit(0, bleed=1)
    for number in range(20):
        pat.do("stat_damage", stat=f"stat {number}", amount=1)
    with pytest.raises(InvalidInput, match="at most 20 damaged stats"):
        pat.do("stat_damage", stat="one more", amount=1)
