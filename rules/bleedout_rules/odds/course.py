"""Follows a creature forward in time down every branch, merging equal states as it goes.

A hop is the time from one state to the next round in which anything can happen. A stage is a part
of the course that is never returned to, such as a wound level. A clock is a count of rounds within
a stage. It is kept apart from the state, so that states which differ only in it can merge.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from heapq import heappop, heappush
from math import fsum, inf
from operator import attrgetter
from typing import Any, Generic

from bleedout_rules.core import BaseCreature
from bleedout_rules.core.context import CreatureT

from .branching import Explorer

NEGLIGIBLE = 1e-24
"""Futures less likely than this are dropped, which ends loops and cannot change a float."""
TOO_SMALL_TO_WALK = 1e-10
"""The cut-off for planning, which follows hundreds of courses and needs less precision."""
NEVER_CHANGE = ("who", "sheet", "options", "injuries", "causes")

Hop = tuple[float, int, CreatureT]
"""A chance, the time that passes, and the creature after it."""


@dataclass(slots=True)
class Endings:
    """The chance of a good and of a bad ending at each time from now."""

    good: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    bad: dict[int, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def chance(self) -> float:
        """Of a good ending. With no bad ending it is exactly 1, despite any rounding."""
        return min(1.0, fsum(self.good.values())) if self.bad else float(bool(self.good))

    def add(self, later: "Endings", chance: float, delay: int) -> int:
        """Returns the number of sums that it took."""
        for time, share in later.good.items():
            self.good[time + delay] += share * chance
        for time, share in later.bad.items():
            self.bad[time + delay] += share * chance
        return len(later.good) + len(later.bad)


@dataclass(slots=True, eq=False)
class State(Generic[CreatureT]):
    """A creature with its clock at 0, and what follows from it at each reading that matters."""

    creature: CreatureT
    verdict: bool | None
    stage: Hashable
    has_clock: bool
    branches: dict[int, list[tuple[float, int, "State[CreatureT]"]]] = field(default_factory=dict)
    forks: dict[int, "Fork[CreatureT]"] = field(default_factory=dict)
    endings: dict[int, Endings] = field(default_factory=dict)

    def clock_at(self, after: "State[CreatureT]", reading: int) -> int:
        """A clock runs on within a stage, and a new stage starts its own at 0."""
        return reading if self.has_clock and after.has_clock and after.stage == self.stage else 0


Node = tuple[State[Any], int]
"""A state, and the reading of its clock."""
Spread = dict[tuple[int, Node], float]
"""The chance of being at each node at each time."""
SharedStates = dict[Hashable, State[Any]]


@dataclass(slots=True)
class Fork(Generic[CreatureT]):
    onward: dict[tuple[int, State[CreatureT]], float]
    """The chance of each delay and next state within the stage."""
    endings: Endings


class Course(ABC, Generic[CreatureT]):
    """One way of passing the time, such as lying untended or resting in bed."""

    longest: float = inf
    """A course that runs on past this time has ended badly."""

    def __init__(self, explorer: Explorer[CreatureT], shared: SharedStates | None = None) -> None:
        self.explorer = explorer
        self._states: dict[Hashable, State[CreatureT]] = {}
        self._shared = {} if shared is None else shared

    @abstractmethod
    def verdict(self, creature: CreatureT) -> bool | None:
        """True or False once the course has ended well or badly."""

    @abstractmethod
    def hops(self, creature: CreatureT) -> Iterable[Hop[CreatureT]]:
        """Everything that can happen next."""

    def stage(self, creature: CreatureT) -> Hashable:
        """Each stage is worked out once, however many branches lead into it."""
        return None

    def has_clock(self, creature: CreatureT) -> bool:
        """Whether its stage has a clock."""
        return False

    def clock(self, creature: CreatureT) -> int:
        return 0

    def with_clock(self, creature: CreatureT, clock: int) -> CreatureT:
        return creature

    def clock_matters(self, creature: CreatureT, clock: int) -> bool:
        """Whether the next hop from this reading differs from the hop from a reading of 0."""
        return False

    def shared_key(self, creature: CreatureT) -> Hashable | None:
        """All that decides its future, if other creatures with the same key can share the work."""
        return None

    def node(self, creature: CreatureT) -> Node:
        return self._state(creature), self.clock(creature)

    def endings(self, creature: CreatureT) -> Endings:
        return self.endings_from(*self.node(creature))

    def endings_from(self, state: State[CreatureT], clock: int) -> Endings:
        if state.verdict is not None:
            return Endings(good={0: 1.0}) if state.verdict else Endings(bad={0: 1.0})
        if clock not in state.endings:
            state.endings[clock] = self._follow({state: 1.0}, clock)
        return state.endings[clock]

    def endings_from_any(self, creatures: Iterable[tuple[float, CreatureT]]) -> Endings:
        """From one of these, each with its chance. Following them together merges their futures."""
        endings = Endings()
        by_clock: dict[int, dict[State[CreatureT], float]] = defaultdict(lambda: defaultdict(float))
        for chance, creature in creatures:
            state, clock = self.node(creature)
            if state.verdict is None:
                by_clock[clock][state] += chance
            else:
                endings.add(self.endings_from(state, clock), chance, 0)
        for clock, states in by_clock.items():
            endings.add(self._follow(states, clock), 1, 0)
        return endings

    def next_nodes(self, state: State[CreatureT], clock: int) -> list[tuple[float, int, Node]]:
        """Each chance, delay and node that one hop leads to."""
        return [
            (chance, delay, (after, state.clock_at(after, clock + delay)))
            for chance, delay, after in self._branches(state, clock)
        ]

    def walk(
        self,
        start: Spread,
        stops: Callable[[State[CreatureT]], bool],
        until: float = inf,
        visited: Spread | None = None,
    ) -> Spread:
        """Where it stands when it `stops`, or before a hop that would end after `until`."""
        stopped: Spread = {}
        waiting: dict[int, dict[Node, float]] = defaultdict(lambda: defaultdict(float))
        for (time, node), chance in start.items():
            waiting[time][node] += chance
        while waiting:
            now = min(waiting)
            nodes = waiting.pop(now)
            self.explorer.spend(sums=len(nodes))
            for node, chance in nodes.items():
                if chance < TOO_SMALL_TO_WALK:
                    continue
                state, clock = node
                if visited is not None:
                    visited[now, node] = chance
                if stops(state) or now + (branches := self._branches(state, clock))[0][1] > until:
                    stopped[now, node] = chance
                    continue
                for share, delay, after in branches:
                    waiting[now + delay][after, state.clock_at(after, clock + delay)] += (
                        chance * share
                    )
        return stopped

    def _follow(self, start: dict[State[CreatureT], float], first_reading: int) -> Endings:
        endings = Endings()
        waiting = {0: start}
        times = [0]
        while times and times[0] < self.longest:
            now, sums = heappop(times), 0
            for state, chance in waiting.pop(now).items():
                if chance < NEGLIGIBLE:
                    continue
                fork = self._fork(state, first_reading + now)
                sums += endings.add(fork.endings, chance, now) + len(fork.onward)
                for (delay, following), share in fork.onward.items():
                    if now + delay not in waiting:
                        waiting[now + delay] = defaultdict(float)
                        heappush(times, now + delay)
                    waiting[now + delay][following] += chance * share
            self.explorer.spend(sums=sums)
        for time in times:
            endings.bad[time] += fsum(waiting[time].values())
        return endings

    def _state(self, creature: CreatureT) -> State[CreatureT]:
        states, key = self._shared, self.shared_key(creature)
        if key is None:
            states, key = self._states, state_key(self.with_clock(creature, 0))
        if key not in states:
            self.explorer.spend(states=1)
            timeless = self.with_clock(creature, 0)
            states[key] = State(
                timeless, self.verdict(timeless), self.stage(timeless), self.has_clock(timeless)
            )
        return states[key]

    def _reading(self, state: State[CreatureT], clock: int) -> int:
        return clock if state.has_clock and self.clock_matters(state.creature, clock) else 0

    def _branches(
        self, state: State[CreatureT], clock: int
    ) -> list[tuple[float, int, State[CreatureT]]]:
        reading = self._reading(state, clock)
        if reading not in state.branches:
            merged: dict[tuple[int, State[CreatureT]], float] = defaultdict(float)
            for chance, delay, after in self.hops(self.with_clock(state.creature, reading)):
                merged[delay, self._state(after)] += chance
            state.branches[reading] = [(chance, *hop) for hop, chance in merged.items()]
        return state.branches[reading]

    def _fork(self, state: State[CreatureT], clock: int) -> Fork[CreatureT]:
        reading = self._reading(state, clock)
        if reading not in state.forks:
            fork: Fork[CreatureT] = Fork({}, Endings())
            for chance, delay, after in self._branches(state, reading):
                if after.verdict is None and after.stage == state.stage:
                    fork.onward[delay, after] = chance
                else:
                    fork.endings.add(self.endings_from(after, 0), chance, delay)
            state.forks[reading] = fork
        return state.forks[reading]


def state_key(creature: BaseCreature) -> Hashable:
    """Equal for two futures of one creature exactly when no rule can tell them apart."""
    kind: type = type(creature)
    key: Hashable = _key_reader(kind)(creature)
    return key


@cache
def _key_reader(kind: type) -> "attrgetter[Any]":
    return attrgetter(*(part.name for part in fields(kind) if part.name not in NEVER_CHANGE))
