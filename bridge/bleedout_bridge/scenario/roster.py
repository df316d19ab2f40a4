"""Who is in the game at each step, worked out before any of it is played."""

from collections import defaultdict
from dataclasses import replace

from bleedout_rules import InvalidInput
from bleedout_rules.game import CheckedStep, unknown_creature

from . import limits
from .spelling import folded


class Roster:
    def __init__(self) -> None:
        self._by_folded_id: dict[str, list[str]] = defaultdict(list)
        self._ids: dict[str, None] = {}
        self._moves = 0

    def follow(self, checked: CheckedStep) -> CheckedStep:
        """The step with each id as its creature spells it. Raises InvalidInput."""
        if checked.who is not None:
            find = {"add": self._add, "remove": self._remove}.get(checked.step.do, self._find)
            checked = replace(checked, who=tuple(map(find, checked.who)))
        taking_part = len(self._ids if checked.who is None else checked.who)
        days = getattr(checked.step, "days", 1) if checked.step.do == "rest" else 1
        self._moves += max(len(self._ids), taking_part * days)
        if self._moves > limits.MOVES:
            raise InvalidInput(
                f"The scenario is too long: its steps and days of rest, times its creatures,"
                f" can come to at most {limits.MOVES:,}."
            )
        return checked

    def _add(self, who: str) -> str:
        if who not in self._ids:
            if len(self._ids) == limits.CREATURES:
                raise InvalidInput(f"A scenario can hold at most {limits.CREATURES:,} creatures.")
            self._ids[who] = None
            self._by_folded_id[folded(who)].append(who)
        return who

    def _remove(self, who: str) -> str:
        found = self._find(who)
        del self._ids[found]
        self._by_folded_id[folded(found)].remove(found)
        return found

    def _find(self, who: str) -> str:
        """Letter case matters only where it tells two creatures apart."""
        if who in self._ids:
            return who
        alike = self._by_folded_id[folded(who)]
        if len(alike) != 1:
            raise unknown_creature(who, alike or self._ids)
        return alike[0]
