"""A creature while a move is being played on it."""

from dataclasses import dataclass, field
from typing import Any

from bleedout_rules.core import Dice, Event, Ruleset, Step, View
from bleedout_rules.core.ruleset import Outcome

from .record import Record

AppliedStep = tuple[Step, tuple[Event, ...]]


def table_event(kind: str, who: str = "", *, refused: bool = False, **facts: Any) -> Event:
    return Event(rule="table", kind=kind, who=who, facts=facts, refused=refused)


def as_fact(value: object) -> str:
    """The value of an option or of a sheet, which the catalogue words as `value.<fact>`."""
    return str(value).lower()


@dataclass(slots=True)
class CreatureDraft:
    ruleset: Ruleset[Any]
    who: str
    record: Record
    events: list[Event] = field(default_factory=list)
    played: list[AppliedStep] = field(default_factory=list)
    """The steps that reached the rules, from which a scenario can be written."""
    rolls: int = 0

    @property
    def view(self) -> View:
        return self.ruleset.view(self.record.creature)

    def apply(self, step: Step, dice: Dice) -> Outcome[Any]:
        outcome = self.ruleset.apply(self.record.creature, step, dice)
        if outcome.creature is not self.record.creature:
            self.change(creature=outcome.creature)
        shown = outcome.events
        if self.record.profile.player:
            roles = self.ruleset.event_roles
            shown = tuple(event for event in shown if roles.get(event.kind) != "foes_only")
        self.events += shown
        self.played.append((step, outcome.events))
        return outcome

    def change(self, **changes: Any) -> None:
        self.record = self.record.but(**changes)

    def note(self, kind: str, *, refused: bool = False, **facts: Any) -> None:
        self.events.append(table_event(kind, self.who, refused=refused, **facts))

    def trial(self) -> "CreatureDraft":
        """A copy to play on. `keep` accepts its changes."""
        return CreatureDraft(self.ruleset, self.who, self.record)

    def keep(self, trial: "CreatureDraft") -> None:
        self.record = trial.record
        self.events += trial.events
        self.played += trial.played
