"""Plays one step once for each way in which its dice can matter."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import fsum
from typing import Generic

from bleedout_rules.core import InvalidInput, Roll, RollRequest, Ruleset, Step, limits
from bleedout_rules.core.context import CreatureT

RollPath = tuple[float, tuple[Roll, ...]]
"""Some rolls, with the chance of them all."""


class Explorer(Generic[CreatureT]):
    """Does the work for one creature's odds, and stops when that passes its limits."""

    def __init__(self, ruleset: Ruleset[CreatureT]) -> None:
        self.ruleset = ruleset
        self.states = 0
        self._plays = 0
        self._sums = 0

    def renew(self) -> None:
        """Resets the count of work for a new question. The count of states stays, as they do."""
        self._plays = self._sums = 0

    def outcomes(
        self, creature: CreatureT, *steps: Step, unforked: str = ""
    ) -> Iterator[tuple[float, CreatureT]]:
        """Where these steps can lead, with the chance of each. Death cuts them short.

        One result stands for all of the roll whose purpose is `unforked`.
        """
        paths: list[RollPath] = [(1.0, ())]
        while paths:
            dice = ForkingDice(*paths.pop(), paths, unforked)
            context = self.ruleset.context(creature, dice, silent=True)
            for step in steps:
                if not context.creature.dead:
                    self.ruleset.play(context, step)
            self.spend(plays=1)
            yield dice.chance, context.creature

    def spend(self, *, plays: int = 0, states: int = 0, sums: int = 0) -> None:
        self._plays += plays
        self.states += states
        self._sums += sums
        if (
            self._plays > limits.ODDS_PLAYS
            or self.states > limits.ODDS_STATES
            or self._sums > limits.ODDS_SUMS
        ):
            raise InvalidInput(
                "This creature has too many possible futures for exact odds: the limits are"
                f" {limits.ODDS_STATES:,} states, {limits.ODDS_PLAYS:,} steps played"
                f" and {limits.ODDS_SUMS:,} chances summed."
            )


class ForkingDice:
    """Repeats a path of rolls. At a new roll it takes one result, and queues the others."""

    def __init__(
        self, chance: float, rolls: tuple[Roll, ...], later: list[RollPath], unforked: str
    ) -> None:
        self.chance = chance
        self._rolls = rolls
        self._used = 0
        self._later = later
        self._unforked = unforked

    def roll(self, request: RollRequest) -> Roll:
        if request.purpose == self._unforked:
            return results(request)[0][1]
        if self._used == len(self._rolls):
            forks = [(self.chance * p, (*self._rolls, roll)) for p, roll in results(request)]
            self.chance, self._rolls = forks.pop()
            self._later += forks
        self._used += 1
        return self._rolls[self._used - 1]


@lru_cache(maxsize=4096)
def results(request: RollRequest) -> tuple[tuple[float, Roll], ...]:
    """One roll to stand for each result that the rules can tell apart, with its chance."""
    chances = request.chances()
    alike: dict[object, list[int]] = defaultdict(list)
    for thrown in chances:
        alike[request.result_of(thrown)].append(thrown)
    return tuple(
        (fsum(chances[thrown] for thrown in throws), _roll_of(request, throws[0]))
        for throws in alike.values()
    )


def _roll_of(request: RollRequest, thrown: int) -> Roll:
    """Only a single die has a known face."""
    return request.coming_to(thrown, (thrown,) if request.dice.startswith("1d") else (), "listed")
