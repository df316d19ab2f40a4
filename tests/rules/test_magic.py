"""Healing spells, rituals, stabilising items, raising the dead and regeneration."""

import pytest
from pydantic import TypeAdapter

from bleedout_rules import InvalidInput
from bleedout_rules.core.happenings import Happening
from tests.rules.patient import (
    birthright,
    critical,
    dying,
    fifth,
    moderate,
    novus,
    serious,
    third,
)


def sees(patient, *faces, **happening):
    for step in patient.rules.steps_for(TypeAdapter(Happening).validate_python(happening)):
        patient.do(step.pop("do"), *faces, **step)
    return patient


@pytest.mark.parametrize(
    ("make", "least"), [(moderate, 2), (serious, 3), (critical, 4)], ids=["2", "3", "4"]
)
def test_a_spell_with_no_name_treats_by_its_level(make, least):
    for level, treated in ((least - 1, False), (least, True), (9, True)):
        sees(make(), kind="healed", amount=3, cure={"level": level}).shows(hp=3, treated=treated)


def test_no_level_makes_a_spell_heal():
    pat = sees(dying(), kind="healed", amount=3, cure={"level": 9}).shows(lethal=2, wound="dying")
    assert pat.told == ["A healing spell gives pat 3 hit points."]


def test_a_cure_needs_a_spell_or_a_level():
    with pytest.raises(InvalidInput, match="needs 'spell', or the 'level'"):
        moderate().do("cure", amount=1)


def test_a_ritual_takes_a_minute_of_the_patients_clock_unless_a_combat_counted_it():
    # The wound's save falls in the 100th round, and its failure costs the fourth wound point.
    serious().wait(89).do("ritual", level=2, amount=5).shows(hp=5, wp=6)
    serious().wait(90).do("ritual", 1, level=2, amount=5).shows(hp=5, wp=5)
    serious().wait(90).do("ritual", level=2, at_once=True).shows(hp=0, wp=6)


def test_a_ritual_comes_too_late_for_one_who_dies_in_its_minute():
    dying().do("ritual", level=6, spell="heal").has("dead").shows(hp=0)


def test_a_named_spell_is_a_ritual_of_its_usual_level():
    sees(serious(), kind="healed", amount=0, cure={"spell": "serious", "ritual": True}).shows(wp=7)


def test_a_casting_that_was_applied_gives_only_the_rituals_wound_points_and_only_once():
    casting = {"level": 2, "amount": 5, "casting": "a"}
    pat = serious().do("cure", **casting).do("ritual", **casting, once=True).shows(hp=5, wp=6)
    assert "already had this casting" in pat.refuses("ritual", **casting, once=True)
    pat.refuses("cure", **casting)
    pat.do("ritual", **casting | {"casting": "b"}, once=True).shows(hp=10, wp=8)


def test_a_casting_begun_on_lethal_damage_cannot_be_made_a_ritual():
    casting = {"spell": "heal", "level": 6, "casting": "a"}
    critical().do("cure", **casting).shows(lethal=0, wp=0).refuses("ritual", **casting, once=True)


@pytest.mark.parametrize("make", [birthright, novus, fifth, third])
def test_the_game_system_may_apply_one_casting_again_but_a_cards_button_may_not(make):
    pat = make(current_hp=5).do("restore", amount=2, casting="a")
    pat.do("restore", amount=2, casting="a").shows(hp=9)
    pat.refuses("restore", amount=2, casting="a", once=True)
    pat.do("restore", amount=2, casting="b", once=True).shows(hp=11)
    pat.refuses("restore", amount=2, casting="b")


def test_an_item_stabilises_with_no_check_where_the_rules_have_stabilising():
    down = sees(fifth().hit(20), 3, kind="stabilising_item")
    down.has("prone", "stable", "unconscious")
    sees(novus().hit(22), kind="stabilising_item").has("helpless", "stable").shows(hp=-2)
    sees(third().hit(22), kind="stabilising_item").has("helpless", "prone", "stable", "unconscious")
    assert sees(critical(), kind="stabilising_item").status.at_risk


def test_raising_under_birthright_closes_the_mortal_wound_and_leaves_the_rest():
    barely = critical(5).fate("kill").do("raise_dead")
    barely.shows(hp=1, wp=0, lethal=0, treated=True).has("prone", "stable", "staggered")
    whole = critical(5).fate("kill").do("raise_dead", result="whole")
    whole.shows(hp=20, wp=10, lethal=0, wound="unhurt", penalty=0).has("prone")


@pytest.mark.parametrize("make", [birthright, novus, fifth, third])
def test_raising_gives_the_chosen_hit_points_to_the_dead_alone(make):
    assert "is alive" in make().refuses("raise_dead")
    for fields, hp in (
        ({}, 1),
        ({"result": "whole"}, 20),
        ({"amount": 7}, 7),
        ({"amount": 99}, 20),
    ):
        make(current_hp=3).fate("kill").do("raise_dead", **fields).shows(hp=hp).has()


def test_raising_under_fifth_takes_back_what_killed():
    fifth().hit(20).wait(2, 1, 1).do("raise_dead").shows(hp=1, failures=0).has("prone")
    fifth().do("exhaust", levels=6).do("raise_dead").shows(hp=1, exhaustion=5)
    fifth().do("exhaust", levels=6).do("raise_dead", result="whole").shows(hp=20, exhaustion=0)


def test_regeneration_under_birthright_mends_a_point_for_each_point_healed():
    troll = critical(3, regenerates=True)
    troll.do("restore", amount=2).shows(hp=2, wp=0, lethal=1)
    assert not troll.status.at_risk
    troll.do("restore", amount=5).shows(hp=7, wp=4, lethal=0)
    troll.do("restore", amount=13).shows(hp=20, wp=10, wound="unhurt").has("prone")
    assert not dying(regenerates=True).do("restore", amount=1).shows(lethal=1).status.at_risk
    critical(3).do("restore", amount=20).shows(wp=0, lethal=3)


def test_regeneration_under_the_other_rules():
    novus(regenerates=True).hit(25, bleed=2).do("restore", amount=1).has("helpless", "stable")
    novus(regenerates=True).hit(5, bleed=2).do("restore", amount=5).shows(hp=20).has()
    novus().hit(5, bleed=2).do("restore", amount=5).has("bleeding")
    third(regenerates=True).hit(5, bleed=2).do("restore", amount=5).has()
    for regenerates, failures in ((True, 0), (False, 1)):
        pat = fifth({"failures_last": "until_rest"}, regenerates=regenerates).hit(20).wait(1, 5)
        pat.do("restore", amount=1).shows(failures=failures)


def test_the_mark_closes_the_wounds_of_one_at_full_hit_points_and_of_no_other():
    mark = {"sheet": {"regenerates": True}}
    serious().do("restore", amount=20).do("sheet", **mark).shows(wound="unhurt")
    serious().do("restore", amount=19).do("sheet", **mark).shows(wp=4)
    third().hit(0, bleed=2).do("sheet", **mark).has()
    serious(regenerates=True).fate("kill").refuses("restore", amount=20)
