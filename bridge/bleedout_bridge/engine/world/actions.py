"""An action: the entries that History shows as one line, and that an undo takes back together."""

from collections.abc import Iterable
from functools import cached_property
from typing import get_args

from bleedout_rules import RULESETS
from bleedout_rules.core import Event

from ..creature.play import REPORTS
from ..storage.journal import Journal
from ..storage.rows import StoredEntry, TimelineRow
from ..storage.world_moves import WorldMove, WorldRow
from .state import can_be_undone

ALL_KINDS = [move.model_fields["kind"].default for move in get_args(WorldMove)]
OF_ANY_RULESET = {"settings", "injuries", "ruleset", "offer"}
ROUTINE_STEPS = ("track", "clock")
"""Steps that the table sends by itself."""


class Action:
    def __init__(self, journal: Journal, entries: list[StoredEntry]) -> None:
        self._journal = journal
        self.entries = entries
        self.entry = entries[0].summary.entry
        self.ruleset = entries[0].ruleset
        self.undone = entries[0].undone
        self.seqs = [stored.summary.entry.seq for stored in entries]

    @classmethod
    def find(cls, journal: Journal, seq: int) -> "Action | None":
        entries = journal.action(seq)
        return cls(journal, entries) if entries else None

    @property
    def creatures(self) -> list[str]:
        return list(dict.fromkeys(who for stored in self.entries for who in stored.summary.who))

    @property
    def steps(self) -> list[str]:
        return list(dict.fromkeys(do for each in self.entries for do in each.summary.entry.steps))

    @property
    def main_step(self) -> str:
        """The step after which History names it."""
        meant = [do for do in self.steps if do not in ROUTINE_STEPS]
        return (meant or self.steps or [self.entry.kind])[0]

    @property
    def world_events(self) -> list[Event]:
        return [event for stored in self.entries for event in stored.summary.events]

    @cached_property
    def world_moves(self) -> list[WorldRow]:
        rows = self._journal.world_moves(ALL_KINDS, self.seqs[0], self.seqs[-1])
        return [row for row in rows if row.action == self.entry.action]

    def rows(self, who: str) -> list[TimelineRow]:
        rows = self._journal.timeline(self.ruleset, who, self.seqs[0], self.seqs[-1])
        return [row for row in rows if row.action == self.entry.action]

    def is_undoable(self, rows: Iterable[TimelineRow]) -> bool:
        moved = any(move.do not in REPORTS for row in rows for move in row.moves)
        return moved or any(can_be_undone(row.move) for row in self.world_moves)

    def ruleset_to_revise(self, in_play: str) -> str:
        """A change of ruleset may have set options too, so it is revised under its own ruleset."""
        if self.ruleset == in_play:
            return in_play
        if self.entry.kind in ("undo", "redo") and self.entry.target:
            target = Action(self._journal, self._journal.action(self.entry.target))
            return target.ruleset_to_revise(in_play)
        is_change = any(row.move.kind == "ruleset" for row in self.world_moves)
        return self.ruleset if is_change and self.ruleset in RULESETS else in_play

    def can_revise_under(self, ruleset: str) -> bool:
        """An action on creatures, time or options can be revised only under its own ruleset."""
        if self.ruleset == ruleset:
            return True
        return not self.creatures and {row.move.kind for row in self.world_moves} <= OF_ANY_RULESET
