"""N1."""

from math import fsum

import pytest

from bleedout_rules import InvalidInput
from bleedout_rules.novus.dice import NovusRoll, chance_of_at_least
from tests.rules.patient import novus

ROLL = NovusRoll("stabilize", "2d10", 0, "first_aid", 25)


@pytest.mark.parametrize(
    ("faces", "total"),
    [
        ((2, 9), 11),
        ((10, 4, 10, 3), 27),
        ((1, 5, 1, 7), -2),
        ((1, 5, 10), -4),
        ((10, 4, 1), 15),
        ((4, 10, 2), 16),
        ((1, 10), 11),
        ((10, 1), 11),
        ((10, 10, 10, 2, 3), 35),
        ((1, 1, 4, 1, 2), -5),
    ],
)
def test_totals(faces, total):
    roll = ROLL.resolve(faces, "gm")
    assert (roll.faces, roll.total) == (faces, total)


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ((10, 4), "Too few dice: the 2d10 roll for stabilize needs another d10"),
        ((1, 10, 5), "Too many dice: the 2d10 roll for stabilize takes 2, not 3"),
        ((11, 4), "A d10 cannot show 11"),
        ((0, 4), "A d10 cannot show 0"),
        ((True, 4), "A d10 cannot show true"),
        ((10,) * 99 + (2, 2), "at most 100 dice"),
    ],
)
def test_faces_must_be_exactly_one_roll(faces, cause):
    with pytest.raises(InvalidInput, match=cause):
        ROLL.resolve(faces, "gm")


def test_the_longest_chain_allowed():
    assert ROLL.resolve((10,) * 98 + (2, 2), "gm").total == 984


def test_a_nova_roll_is_told_and_still_takes_the_bonus():
    pat = (
        novus(current_hp=0).do("stabilize", 10, 1, skill=14).tells("N4 stabilised", "N1 nova_roll")
    )
    assert pat.rolls[0].total == 25
    novus(current_hp=0).do("stabilize", 10, 10, 1, 2, skill=2).tells("N4 stabilised")
    novus(current_hp=0).do("stabilize", 10, 4, 1, skill=10).tells("N4 stabilised")


@pytest.mark.parametrize(
    ("skill", "boons"),
    [(0, []), (24, []), (25, ["1 Boon Point."]), (34, ["1 Boon Point."]), (35, ["2 Boon Points."])],
)
def test_each_full_ten_over_the_target_is_a_boon_point(skill, boons):
    pat = novus(current_hp=0).do("stabilize", 5, 5, skill=skill)
    assert pat.told[1:] == [f"The roll earns {boon}" for boon in boons]


def test_the_chances_of_the_open_ended_dice():
    chances = ROLL.chances()
    assert fsum(chances.values()) == pytest.approx(1, abs=1e-15)
    # A chain's extra rolls average 5.5 / 0.9, up for 10s and down for 1s, so the mean stays 11.
    assert fsum(total * chance for total, chance in chances.items()) == pytest.approx(11, abs=1e-12)
    # Eight plain pairs and two Nova Rolls make 11. A 10 overshoots, and a 1 falls short.
    assert chances[11] == pytest.approx(0.10, abs=1e-15)
    # 19 needs a 10. With a 2 to 9 it needs a further 7, 6, ... 1, 1; two 10s always reach it.
    with_a_ten = 2 * sum(0.01 * min(1, (2 + other) / 10) for other in range(2, 10)) + 0.01
    assert chance_of_at_least(19) == pytest.approx(with_a_ten, abs=1e-15)
