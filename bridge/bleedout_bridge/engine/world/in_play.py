"""The creatures in play, indexed so that a turn visits only those that it can change."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from bleedout_rules.core import Ruleset

from ..creature.record import Record


class InPlay:
    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self._arrivals = count()
        self._arrival: dict[str, int] = {}
        self.records: dict[str, Record] = {}
        """Oldest first."""
        self.active: set[str] = set()
        """Those that time could change, or that wait for an answer."""
        self.patients: set[str] = set()
        self.held: dict[str, int] = {}

    def put(self, who: str, record: Record | None) -> None:
        self.active.discard(who)
        self.patients.discard(who)
        self.held.pop(who, None)
        if record is None:
            self.records.pop(who, None)
            self._arrival.pop(who, None)
            return
        self.records[who] = record
        if who not in self._arrival:
            self._arrival[who] = next(self._arrivals)
        if record.queue or record.attendance or self.ruleset.is_ticking(record.creature):
            self.active.add(who)
        if record.attendance:
            self.patients.add(who)
        if record.held_rounds:
            self.held[who] = record.held_rounds

    def held_rounds(self) -> dict[str, int]:
        return {who: self.held[who] for who in self.oldest_first(self.held)}

    def oldest_first(self, creatures: Iterable[str]) -> list[str]:
        """Any that are not in play yet come last."""
        return sorted(creatures, key=lambda who: (self._arrival.get(who, float("inf")), who))
