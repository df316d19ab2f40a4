"""One step in progress: the creature as it changes, the dice, and the events so far."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .creature import BaseCreature, ConditionSource
from .dice import Dice
from .events import Event, Facts, Roll

CreatureT = TypeVar("CreatureT", bound=BaseCreature)


class Refusal(Exception):
    """Raised before a step rolls anything. The words `event.<kind>` say what would work."""

    def __init__(self, rule: str, kind: str, **facts: int | str) -> None:
        super().__init__(kind)
        self.rule = rule
        self.kind = kind
        self.facts: Facts = {**facts}

    def event(self, who: str) -> Event:
        return Event(rule=self.rule, kind=self.kind, who=who, facts=self.facts, refused=True)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[CreatureT]):
    creature: CreatureT
    events: tuple[Event, ...]
    refused: bool = False
    stopped_on_day: int | None = None
    """The day on which a rest ended early, because the creature came to be at risk."""


class StepContext(ABC, Generic[CreatureT]):
    """A rule changes `creature`, then calls `tell`."""

    sheet_rule = "Common"
    """The rule that a change of sheet or options cites."""

    def __init__(self, creature: CreatureT, dice: Dice, *, silent: bool = False) -> None:
        """A silent context makes no events, for odds that play many thousands of them."""
        self.creature = creature.copy()
        self.dice = dice
        self.silent = silent
        self.injury_rules = creature.options.injuries
        self.events: list[Event] = []
        self.step_facts: Facts = {}
        """They are added to those of the step's first event."""
        self.stopped_on_day: int | None = None
        self._noted_once: set[str] = set()

    @abstractmethod
    def settle(self) -> None:
        """Applies what follows from any change, such as death. It runs after each `tell`."""

    @staticmethod
    @abstractmethod
    def sources(creature: Any) -> list[ConditionSource]:
        """Every reason that the rules give for a condition, the longest-lasting first."""

    def conclude(self) -> None:
        """Called once, when the step is over."""
        self.settle()
        self._keep_causes(self.events[-1] if self.events else None)

    def tell(self, rule: str, kind: str, roll: Roll | None = None, **facts: int | str) -> None:
        """Reports a change, as the cause of every condition that it has brought."""
        event = self.note(rule, kind, roll, **facts)
        self.settle()
        self._keep_causes(event)

    def note(
        self, rule: str, kind: str, roll: Roll | None = None, **facts: int | str
    ) -> Event | None:
        """Reports something that causes no condition."""
        if self.silent:
            return None
        if not self.events:
            facts |= self.step_facts
        event = Event(rule=rule, kind=kind, who=self.creature.who, facts=facts, roll=roll)
        self.events.append(event)
        return event

    def note_once(self, rule: str, kind: str, **facts: int | str) -> None:
        """Reports something that may hold many times in one step, such as on each day of a rest."""
        if kind not in self._noted_once:
            self._noted_once.add(kind)
            self.note(rule, kind, None, **facts)

    def forget_cause(self, source: ConditionSource) -> None:
        """Makes the next event the cause of a source that already holds."""
        causes = self.creature.causes
        self.creature.causes = {key: causes[key] for key in causes if key != source.key}

    def lapse_forced_off(self) -> None:
        """Lets the conditions that the GM forced off follow the rules again."""
        for condition in self.creature.forced_off:
            self.note("GM", "override_lapsed", condition=condition)
        self.creature.forced_off = ()

    def _keep_causes(self, newest: Event | None) -> None:
        if not self.silent:
            creature = self.creature
            known, creature.causes = creature.causes, {}
            for source in creature.all_sources(self.sources(creature)):
                if cause := known.get(key := source.key, newest):
                    creature.causes[key] = cause
