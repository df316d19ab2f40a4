"""Follows a creature forward in time down every branch, merging equal states as it goes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from heapq import heappop, heappush
from math import fsum, inf
from operator import attrgetter
from typing import Any, Generic

from bleedout_rules.creature import BaseCreature
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.scene import Subject

NEGLIGIBLE = 1e-24
"""Loops never quite end. All that is dropped at this size adds up to less than a float can hold."""
NEVER_CHANGE = ("who", "sheet", "options", "causes")

Hop = tuple[float, int, Subject]
"""A chance, the time that passes, and the creature after it."""


@dataclass(slots=True)
class Endings:
    """The chance of a good and of a bad ending at each time from now."""

    good: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    bad: dict[int, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def chance(self) -> float:
        """Of a good ending. One with no rival is certain, whatever rounding has done to the sum."""
        return min(1.0, fsum(self.good.values())) if self.bad else float(bool(self.good))

    def add(self, later: "Endings", chance: float, delay: int) -> int:
        """Returns the number of sums that it took."""
        for time, share in later.good.items():
            self.good[time + delay] += share * chance
        for time, share in later.bad.items():
            self.bad[time + delay] += share * chance
        return len(later.good) + len(later.bad)


@dataclass(slots=True, eq=False)
class State(Generic[Subject]):
    creature: Subject
    forks: dict[int, "Fork[Subject]"] = field(default_factory=dict)
    """What comes next, for each reading of the stage's clock that matters."""


@dataclass(slots=True)
class Fork(Generic[Subject]):
    onward: dict[tuple[int, State[Subject]], float]
    """The chance of each delay and next state within the stage."""
    endings: Endings


class Course(ABC, Generic[Subject]):
    """One way of passing the time, such as lying untended or resting in bed."""

    longest: float = inf
    """A course that runs on past this time has ended badly."""

    def __init__(self, explorer: Explorer[Subject]) -> None:
        self.explorer = explorer
        self._states: dict[Hashable, State[Subject]] = {}
        self._endings: dict[Hashable, Endings] = {}

    @abstractmethod
    def verdict(self, creature: Subject) -> bool | None:
        """True or False once the course has ended well or badly."""

    @abstractmethod
    def hops(self, creature: Subject) -> Iterable[Hop[Subject]]:
        """Everything that can happen next."""

    def stage(self, creature: Subject) -> Hashable:
        """Stages never recur, so each is followed once, however many times lead into it."""
        return None

    def clock(self, creature: Subject) -> int:
        """A count that runs through the stage, and would keep equal states from merging."""
        return 0

    def with_clock(self, creature: Subject, clock: int) -> Subject:
        return creature

    def clock_matters(self, creature: Subject, clock: int) -> bool:
        """Whether the next hop from this reading differs from the hop from a reading of 0."""
        return False

    def endings(self, creature: Subject) -> Endings:
        verdict = self.verdict(creature)
        if verdict is not None:
            return Endings(good={0: 1.0}) if verdict else Endings(bad={0: 1.0})
        key = essence(creature)
        if key not in self._endings:
            self._endings[key] = self._follow(creature)
        return self._endings[key]

    def _follow(self, start: Subject) -> Endings:
        endings = Endings()
        first_reading = self.clock(start)
        waiting = {0: {self._state(start): 1.0}}
        times = [0]
        while times and times[0] < self.longest:
            now = heappop(times)
            for state, chance in waiting.pop(now).items():
                if chance < NEGLIGIBLE:
                    continue
                fork = self._fork(state, first_reading + now)
                self.explorer.spend(sums=endings.add(fork.endings, chance, now) + len(fork.onward))
                for (delay, following), share in fork.onward.items():
                    if now + delay not in waiting:
                        waiting[now + delay] = defaultdict(float)
                        heappush(times, now + delay)
                    waiting[now + delay][following] += chance * share
        for time in times:
            endings.bad[time] += fsum(waiting[time].values())
        return endings

    def _state(self, creature: Subject) -> State[Subject]:
        timeless = self.with_clock(creature, 0)
        key = essence(timeless)
        if key not in self._states:
            self.explorer.spend(states=1)
            self._states[key] = State(timeless)
        return self._states[key]

    def _fork(self, state: State[Subject], clock: int) -> Fork[Subject]:
        reading = clock if self.clock_matters(state.creature, clock) else 0
        if reading not in state.forks:
            stage = self.stage(state.creature)
            fork = state.forks[reading] = Fork(defaultdict(float), Endings())
            for chance, delay, after in self.hops(self.with_clock(state.creature, reading)):
                if self.verdict(after) is None and self.stage(after) == stage:
                    fork.onward[delay, self._state(after)] += chance
                else:
                    fork.endings.add(self.endings(after), chance, delay)
        return state.forks[reading]


def essence(creature: BaseCreature) -> Hashable:
    """Equal for two futures of one creature exactly when no rule can tell them apart."""
    kind: type = type(creature)
    key: Hashable = _essence_reader(kind)(creature)
    return key


@cache
def _essence_reader(kind: type) -> "attrgetter[Any]":
    return attrgetter(*(part.name for part in fields(kind) if part.name not in NEVER_CHANGE))
