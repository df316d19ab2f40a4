"""A change of maximum is neither damage nor healing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.patient import birthright, novus, serious

both = pytest.mark.parametrize("make", [birthright, novus])


def maximum(patient, hp, **sheet):
    return patient.do("sheet", sheet={"hp": hp, **sheet})


@both
def test_what_a_drop_cannot_take_comes_off_the_next_rises(make):
    pat = maximum(make(current_hp=4), 10).shows(hp=0, max_hp=10)
    maximum(pat, 14).shows(hp=0)
    maximum(pat, 17).shows(hp=1)
    maximum(pat, 20).shows(hp=4)
    maximum(pat, 25).shows(hp=9)


@both
def test_healing_meanwhile_is_kept_and_a_full_pool_owes_nothing(make):
    def healed_by(amount):
        return maximum(maximum(make(current_hp=4), 10).do("restore", amount=amount), 20)

    healed_by(9).shows(hp=13)
    healed_by(10).shows(hp=20)


@both
@given(hp=st.integers(0, 20), maxima=st.lists(st.integers(1, 20), max_size=5))
def test_a_maximum_lowered_and_put_back_changes_nothing(make, hp, maxima):
    pat = make(current_hp=hp)
    before = pat.view
    for each in maxima:
        maximum(pat, each)
    assert maximum(pat, 20).view == before


def test_a_novus_creature_below_zero_stays_where_it_is():
    pat = maximum(novus(current_hp=-3), 5).shows(hp=-3)
    maximum(pat, 20).shows(hp=-3).has("dying", "helpless")


@pytest.mark.parametrize(
    ("lowered", "put_back"),
    [({"wp": 2}, {"wp": None}), ({"str": 1, "con": 1}, {"str": 10, "con": 10})],
)
def test_wound_points_owe_too(lowered, put_back):
    pat = serious().do("sheet", sheet=lowered).shows(wp=0, lethal=0)
    pat.do("sheet", sheet=put_back).shows(wp=4, max_wp=10, wound="serious")


def test_an_option_changed_and_changed_back_gives_no_wound_points():
    pat = serious(size="large").shows(wp=4, max_wp=12)
    pat.do("options", options={"wp_per_size_step": 10}).set(wp=3)
    pat.do("options", options={"wp_per_size_step": 0}).shows(wp=0, max_wp=10)
    pat.do("options", options={"wp_per_size_step": 10}).shows(wp=3, max_wp=20)


def test_strength_taken_away_and_given_back_heals_no_wound():
    pat = serious().do("sheet", sheet={"str": None})
    pat.do("sheet", sheet={"str": 10}).shows(wp=4, max_wp=10, wound="serious")


def test_full_wound_points_owe_nothing():
    pat = serious().do("sheet", sheet={"wp": 2}).do("cure", spell="moderate", ritual=True)
    pat.do("sheet", sheet={"wp": None}).shows(wp=10)


@both
def test_hit_points_can_stay_put_as_some_game_systems_have_it(make):
    pat = maximum(make(current_hp=10), 25, hp_follows_max=False).shows(hp=10, max_hp=25)
    maximum(pat, 6).shows(hp=6)
    maximum(pat, 20).shows(hp=6)
