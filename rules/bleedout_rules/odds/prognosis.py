"""One patient's future with a healer who may come late, fall, or have others to go to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import fsum, inf
from typing import Any

from pydantic_core import to_json

from bleedout_rules.core import Ruleset, Urgency

from .branching import Explorer
from .choices import Choices, Helper, advance
from .course import Course, Endings, Node, SharedStates, Spread, State

Shifts = tuple[tuple[tuple[int, float], float], ...]
"""When a healer is free: the chance of each pair of rounds from now, a start and an end."""
ALWAYS: Shifts = (((0, inf), 1.0),)
NEVER: Shifts = (((0, 0), 1.0),)


@dataclass(frozen=True, slots=True)
class Visit:
    """A healer's first stay with a patient."""

    survives: float
    """Given that the healer comes back whenever the patient needs it."""
    free: Shifts
    """When the healer is free for the next patient."""
    tended: Spread
    """The patient when the healer is no longer needed."""
    left: Spread
    """The patient when the healer has fallen, or has never come."""


class Prognosis:
    """Keeps what it has worked out, since a plan asks much the same question many times."""

    def __init__(
        self, ruleset: Ruleset[Any], creature: Any, shared: dict[Hashable, SharedStates]
    ) -> None:
        self.ruleset = ruleset
        self.creature = creature
        self.explorer = Explorer(self.ruleset)
        self.choices: Choices[Any] = (ruleset.odds or Choices)(self.explorer, creature, shared)
        self._alone: Course[Any] = self.choices.course(None)
        self.visit = cache(self._visit)
        self.shifts = cache(self._shifts)
        self.emergencies = cache(self._emergencies)
        self._on_arrival = cache(self._arrive)
        self._waited = cache(self._wait)
        self._handed = cache(self._hand)
        self._stop_rule = cache(self._make_stop_rule)
        self._value = cache(self._survives_from)

    @cached_property
    def untended(self) -> Any:
        return self.choices.handed_to(self.creature, None)

    def urgency(self, helper: Helper, creature: Any = None) -> Urgency:
        """Now, or as the `creature` that it may become."""
        needed = self.ruleset.treatment(creature or self.creature, *helper)
        return needed.urgency if needed else Urgency.OUT_OF_DANGER

    def as_it_is(self) -> Endings:
        """With no assigned healer. Care given by a step, which the creature records, counts."""
        return self._alone.endings(self.creature)

    def endings(self, helper: Helper | None, shifts: Shifts = ALWAYS) -> Endings:
        course = self.choices.course(helper)
        if helper is None or shifts == ALWAYS:
            return course.endings(self.choices.handed_to(self.creature, helper))
        visit, endings = self.visit(helper, shifts), Endings()
        for taken, spread in ((course, visit.tended), (self._alone, visit.left)):
            for (time, node), chance in spread.items():
                for share, delay, later in _after_next_roll(taken, node):
                    self.explorer.spend(sums=endings.add(later, chance * share, time + delay))
        return endings

    def _visit(self, helper: Helper, shifts: Shifts) -> Visit:
        course, is_done = self.choices.course(helper), self._stop_rule(helper)
        free: dict[tuple[int, float], float] = defaultdict(float)
        tended: Spread = defaultdict(float)
        left: Spread = defaultdict(float)
        begun: dict[float, Spread] = defaultdict(lambda: defaultdict(float))

        def finish(time: int, end: float, state: State[Any], chance: float) -> None:
            # One who has treated themselves may be left too weak to treat another.
            spent = helper.by_self and not self.ruleset.can_work(state.creature)
            free[time, time if spent else end] += chance

        for (start, falls), chance in shifts:
            end = inf if helper.by_self else falls
            if start >= end:
                left[0, self._alone.node(self.untended)] += chance
                free[start, end] += chance
                continue
            for place, share in self._on_arrival(helper, start).items():
                if is_done(place[1][0]):
                    tended[place] += chance * share
                    finish(start, end, place[1][0], chance * share)
                else:
                    begun[end][place] += chance * share
        for end, spread in begun.items():
            for (time, node), chance in course.walk(spread, is_done, until=end).items():
                if is_done(node[0]):
                    tended[time, node] += chance
                    finish(time, end, node[0], chance)
                else:
                    left[time, self._handed(node, None)] += chance
                    free[int(end), end] += chance
        survives = fsum(
            chance * self._value(taken, node)
            for taken, spread in ((course, tended), (self._alone, left))
            for (_, node), chance in spread.items()
        )
        return Visit(min(1.0, survives), tuple(sorted(free.items())), tended, left)

    def _shifts(self, helper: Helper | None) -> Shifts:
        """When this creature, a healer, can work while `helper` cares for it."""
        course, ruleset = self.choices.course(helper), self.ruleset

        def walk(spread: Spread, able: bool) -> Iterator[tuple[int, Node, float, bool]]:
            def stops(state: State[Any]) -> bool:
                creature = state.creature
                return ruleset.can_work(creature) == able or not ruleset.is_ticking(creature)

            for (time, node), chance in course.walk(spread, stops).items():
                yield time, node, chance, ruleset.can_work(node[0].creature)

        found: dict[tuple[int, float], float] = defaultdict(float)
        first = course.node(self.choices.handed_to(self.creature, helper))
        for start, node, chance, starts in walk({(0, first): 1.0}, able=True):
            if not starts:
                found[0, 0] += chance
                continue
            for end, _, share, lasts in walk({(start, node): chance}, able=False):
                found[start, inf if lasts else end] += share
        return tuple(sorted(found.items()))

    def _emergencies(self, helper: Helper, shifts: Shifts) -> dict[State[Any], dict[int, float]]:
        """Each state in which it needs the healer back at once, and when it may reach it."""
        course = self.choices.course(helper)
        stage = course.node(self.creature)[0].stage
        visited: Spread = {}
        course.walk(
            self.visit(helper, shifts).tended,
            lambda state: state.verdict is not None or state.stage != stage,
            visited=visited,
        )
        found: dict[State[Any], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for (time, (state, _)), chance in visited.items():
            if state.stage == stage and state.verdict is None:
                found[state][time] += chance
        return {
            state: times
            for state, times in found.items()
            if self.urgency(helper, state.creature) is Urgency.NOW
        }

    def _make_stop_rule(self, helper: Helper) -> Callable[[State[Any]], bool]:
        """The healer is free once the patient's need is less than it is now, or can wait."""
        enough = max(Urgency.SOON, self.urgency(helper))
        return cache(lambda state: self.urgency(helper, state.creature) < enough)

    def _arrive(self, helper: Helper, rounds: int) -> Spread:
        if rounds == 0:
            handed = self.choices.handed_to(self.creature, helper)
            return {(0, self.choices.course(helper).node(handed)): 1.0}
        spread: Spread = defaultdict(float)
        for (time, node), chance in self._waited(rounds).items():
            if node[0].verdict is None and self.choices.counts_every_round(node[0].creature):
                creature = self._alone.with_clock(node[0].creature, node[1])
                ((_, later),) = self.explorer.outcomes(creature, advance(rounds - time))
                spread[rounds, self._handed(self._alone.node(later), helper)] += chance
            else:
                spread[time, self._handed(node, helper)] += chance
        return spread

    def _wait(self, rounds: int) -> Spread:
        """Left alone, as far as whole hops take it within these rounds."""
        # Start from `rounds` with its lowest bit cleared: it is cached, and keeps recursion low.
        earlier = rounds & (rounds - 1)
        start = self._waited(earlier) if earlier else {(0, self._alone.node(self.untended)): 1.0}
        return self._alone.walk(start, lambda state: state.verdict is not None, until=rounds)

    def _hand(self, node: Node, new: Helper | None) -> Node:
        state, clock = node
        if state.verdict is not None:
            return node
        if clock:
            return self._handed((state, 0), new)[0], clock
        return self.choices.course(new).node(self.choices.handed_to(state.creature, new))

    def _survives_from(self, course: Course[Any], node: Node) -> float:
        return fsum(chance * later.chance for chance, _, later in _after_next_roll(course, node))


def _after_next_roll(course: Course[Any], node: Node) -> list[tuple[float, int, Endings]]:
    """Skips ahead to the next roll, after which futures with different arrival times merge."""
    waited = 0
    while node[0].verdict is None:
        branches = course.next_nodes(*node)
        if len(branches) > 1 or branches[0][2][0].stage != node[0].stage:
            return [
                (chance, waited + delay, course.endings_from(*after))
                for chance, delay, after in branches
            ]
        _, delay, node = branches[0]
        waited += delay
    return [(1.0, waited, course.endings_from(*node))]


class Prognoses:
    """One for each creature asked about. Keep it between questions to save work."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self._shared: dict[Hashable, SharedStates] = {}
        self._known: dict[bytes, Prognosis] = {}

    def of(self, creature: Any) -> Prognosis:
        key = to_json(self.ruleset.dump(creature.for_odds()))
        if key not in self._known:
            self._known[key] = Prognosis(self.ruleset, creature, self._shared)
        return self._known[key]

    def renew(self) -> None:
        for prognosis in self._known.values():
            prognosis.explorer.renew()

    @property
    def size(self) -> int:
        """Roughly how much it holds, in states. A visit is about as large as a hundred."""
        return sum(
            each.explorer.states + 100 * (1 + each.visit.cache_info().currsize)
            for each in self._known.values()
        )
