"""A creature while a move is being played on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bleedout_rules.core import Dice, Event, Ruleset, Step, View
from bleedout_rules.core.context import Outcome
from bleedout_rules.core.injuries.table import InjuryRules

from .record import Move, Record

InjuryTables = Callable[[str], InjuryRules]
"""Gives a table by its key."""


class AppliedStep(NamedTuple):
    step: Step
    events: tuple[Event, ...]
    move: Move | None


def table_event(kind: str, who: str = "", *, refused: bool = False, **facts: Any) -> Event:
    return Event(rule="table", kind=kind, who=who, facts=facts, refused=refused)


def as_fact(value: object) -> str:
    """The value of an option or of a sheet, whose words are `value.<fact>`."""
    return str(value).lower()


def sheet_changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if before.get(key) != value}


@dataclass(slots=True)
class CreatureDraft:
    ruleset: Ruleset[Any]
    who: str
    record: Record
    tables: InjuryTables | None = None
    """None will do where no move uses a table, as when time passes."""
    move: Move | None = None
    """The one being performed."""
    events: list[Event] = field(default_factory=list)
    played: list[AppliedStep] = field(default_factory=list)
    """The steps that reached the rules, from which a scenario can be written."""
    rolls: int = 0

    @property
    def view(self) -> View:
        return self.ruleset.view(self.record.creature)

    def apply(self, step: Step, dice: Dice) -> Outcome[Any]:
        key = self.move and self.move.injury_table
        injuries = self.tables(key) if key and self.tables else None
        outcome = self.ruleset.apply(self.record.creature, step, dice, injuries)
        if outcome.creature is not self.record.creature:
            before = self.record
            self.change(creature=outcome.creature)
            is_same_temp = outcome.creature.temp_hp == before.creature.temp_hp
            # A new sheet is no harm or healing, so the rest can still be played again.
            if before.failed_rest and step.do == "sheet" and is_same_temp:
                self.change(failed_rest=before.failed_rest)
        shown = outcome.events
        if self.record.profile.player:
            roles = self.ruleset.event_roles
            shown = tuple(event for event in shown if roles.get(event.kind) != "foes_only")
        self.events += shown
        self.played.append(AppliedStep(step, outcome.events, self.move))
        return outcome

    def change(self, **changes: Any) -> None:
        record = self.record
        if record.failed_rest and changes.get("creature", record.creature) != record.creature:
            changes["failed_rest"] = None
        self.record = record.but(**changes)

    def note(self, kind: str, *, refused: bool = False, **facts: Any) -> None:
        self.events.append(table_event(kind, self.who, refused=refused, **facts))

    def trial(self) -> "CreatureDraft":
        """A copy to play on. `keep` accepts its changes."""
        return CreatureDraft(self.ruleset, self.who, self.record, self.tables)

    def keep(self, trial: "CreatureDraft") -> None:
        self.record = trial.record
        self.events += trial.events
        self.played += trial.played
