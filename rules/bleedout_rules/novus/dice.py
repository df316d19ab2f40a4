"""N1: 2d10, open-ended both ways."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import fsum

from bleedout_rules.core import Roll, RollRequest
from bleedout_rules.core.dice import Die

SIDES = 10
NOVA_TOTAL = 11
POINTS_TO_A_BOON = 10
LONGEST_CHAIN_COUNTED = 20
"""A longer chain comes once in 10^20 rolls, which is too rare to change a float."""


@dataclass(frozen=True, slots=True)
class NovusRoll(RollRequest):
    def throw(self, die: Die) -> int:
        first, second = die(SIDES), die(SIDES)
        if is_nova((first, second)):
            return NOVA_TOTAL
        return chain(first, die) + chain(second, die)

    def chances(self) -> dict[int, float]:
        return _chances()


def is_nova(faces: tuple[int, ...]) -> bool:
    return set(faces[:2]) == {1, SIDES}


def chain(face: int, die: Die) -> int:
    """One die's total. A 10 adds the next roll and a 1 subtracts it, while that face repeats."""
    if face not in (1, SIDES):
        return face
    sign = 1 if face == SIDES else -1
    total = face
    while True:
        again = die(SIDES)
        total += sign * again
        if again != face:
            return total


def boon_points(roll: Roll) -> int:
    return 0 if roll.target is None else max(0, roll.total - roll.target) // POINTS_TO_A_BOON


@cache
def _chances() -> dict[int, float]:
    """The chance of each total of the dice."""
    chains = {face: _chain_chances(face) for face in range(1, SIDES + 1)}
    totals: dict[int, float] = defaultdict(float)
    for first, second in product(chains, repeat=2):
        if is_nova((first, second)):
            totals[NOVA_TOTAL] += SIDES**-2
            continue
        for (a, p), (b, q) in product(chains[first].items(), chains[second].items()):
            totals[a + b] += p * q * SIDES**-2
    return dict(totals)


@cache
def chance_of_at_least(thrown: int) -> float:
    return fsum(chance for total, chance in _chances().items() if total >= thrown)


def _chain_chances(face: int) -> dict[int, float]:
    """Runs `chain` on every run of faces that it can ask for."""
    totals: dict[int, float] = defaultdict(float)
    runs: list[tuple[int, ...]] = [()]
    for run in runs:
        try:
            totals[chain(face, _showing(run))] += SIDES ** -len(run)
        except StopIteration:
            if len(run) < LONGEST_CHAIN_COUNTED:
                runs += [(*run, again) for again in range(1, SIDES + 1)]
    return totals


def _showing(faces: tuple[int, ...]) -> Die:
    left = iter(faces)
    return lambda _: next(left)
