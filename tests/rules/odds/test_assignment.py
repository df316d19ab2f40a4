from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleedout_rules.core.forecast import Choice, Odds
from bleedout_rules.odds import best_assignment


def odds(alone, **healers):
    choices = [Choice(kind="alone", survives=alone, curve=[])]
    choices += [Choice(kind="healer", healer=h, survives=p, curve=[]) for h, p in healers.items()]
    choices.append(Choice(kind="cure", spell="heal", survives=1, curve=[]))
    return Odds(survives=alone, choices=choices)


def test_the_best_healer_goes_where_the_other_cannot_do():
    patients = {"ann": odds(0, priest=0.9, squire=0.8), "bob": odds(0.1, priest=0.8, squire=0.2)}
    assert best_assignment(patients) == {"ann": "squire", "bob": "priest"}


def test_what_counts_is_the_gain():
    assert best_assignment({"ann": odds(0.9, priest=1), "bob": odds(0, priest=0.2)}) == {
        "bob": "priest"
    }


def test_a_healer_who_adds_nothing_stays_free():
    assert best_assignment({"ann": odds(0.5, priest=0.5), "bob": odds(1)}) == {}


@given(st.lists(st.lists(st.integers(0, 9), min_size=4, max_size=4), max_size=5))
def test_no_other_assignment_saves_more(tenths):
    healers = "abcd"
    gains = {f"patient {n}": dict(zip(healers, row, strict=True)) for n, row in enumerate(tenths)}
    found = best_assignment(
        {who: odds(0, **{h: gain / 10 for h, gain in its.items()}) for who, its in gains.items()}
    )
    best = max(
        sum(gains[who][healer] for healer, who in zip(healers, patients, strict=True) if who)
        for patients in permutations([*gains, *[None] * 4], 4)
    )
    assert len(set(found.values())) == len(found)
    assert sum(gains[who][healer] for who, healer in found.items()) == pytest.approx(best)


def test_fifty_patients_and_ten_healers():
    # The gain is skill times need, so the best healer belongs with the neediest.
    patients = {
        f"p{need}": odds(0, **{f"h{skill}": need * skill / 500 for skill in range(1, 11)})
        for need in range(1, 51)
    }
    assert best_assignment(patients) == {f"p{40 + n}": f"h{n}" for n in range(1, 11)}
