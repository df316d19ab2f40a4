"""B11."""

import pytest

from tests.rules.patient import birthright, critical, moderate


def test_with_no_strength_it_lives_at_zero_and_dies_below():
    pat = birthright(str=None).hit(20).shows(hp=0, wp=None, max_wp=None, wound="light")
    pat.has("staggered").hit(1).shows(hp=-1, lethal=0).has("dead")
    assert pat.status.death_at == -1


def test_with_no_strength_death_comes_before_massive_damage():
    birthright(str=None).hit(60).has("dead")


def test_with_no_strength_only_the_upper_save_is_made_and_no_shock_is_rolled():
    birthright(str=None, hp=500).hit(49).hit(50, 15).shows(hp=401).hit(50, 14).has("dead")


def test_with_no_strength_helplessness_skips_nothing():
    birthright(str=None, temp_hp=2).hit(5, helpless=True).shows(temp_hp=0, hp=17)


def test_with_no_strength_a_ritual_has_no_wound_points_to_give():
    birthright(str=None).hit(1).do("cure", spell="light", ritual=True).tells("B14 cure_cast")


def test_with_no_constitution_it_has_a_wound_level_and_nothing_else():
    pat = birthright(con=None).hit(11).shows(wound="light", penalty=0).has()
    pat.hit(19).shows(wp=0, wound="serious", penalty=0).has().wait(1000).do("exert").do("attacked")
    assert not pat.status.at_risk
    assert pat.deadline is None


def test_with_no_constitution_any_lethal_damage_kills():
    birthright(con=None).hit(31).shows(lethal=1).has("dead")


@pytest.mark.parametrize("strength", [10, None])
def test_with_no_constitution_massive_damage_does_not_apply(strength):
    birthright(con=None, str=strength, hp=200).hit(60).shows(hp=140)


def test_with_no_constitution_only_restore_mends():
    pat = birthright(con=None).hit(28).do("rest", days=30).shows(hp=0, wp=2)
    assert pat.told == ["pat has no Constitution, so rest heals nothing."]
    assert "B11: pat has no Constitution" in pat.refuses("first_aid", heal=9)
    assert "B11: pat has no Constitution" in pat.refuses("cure", spell="heal")
    pat.do("restore", amount=3).shows(hp=3)


def test_losing_constitution_ends_every_condition():
    moderate().do("exert", 5, 6, 6).do("sheet", sheet={"con": None}).has()
    critical().do("sheet", sheet={"con": None}).has("dead")
