"""Everything that Fifth remembers of a creature, and the conditions that follow from it."""

from dataclasses import dataclass
from typing import Literal

from bleedout_rules.core import BaseCreature, ConditionSource

from .sheet import Options, Sheet

ROUNDS_IN_AN_HOUR = 600


@dataclass(kw_only=True)
class Creature(BaseCreature):
    sheet: Sheet
    options: Options
    successes: int = 0
    failures: int = 0
    exhaustion: int = 0
    wakes_in: int = 0
    """Turns until it comes round. While this runs it is stable at 0 HP, and knocked out above."""
    prone: bool = False
    saved_ahead: bool = False
    """It has made its next turn's death save already."""
    last_save: Literal["automatic", "by_hand"] | None = None
    """How its latest turn's save was rolled."""

    @property
    def is_dying(self) -> bool:
        is_stable = self.wakes_in or "stable" in self.forced_on
        return self.hp == 0 and not self.dead and not is_stable

    @property
    def is_knocked_out(self) -> bool:
        return self.hp > 0 and self.wakes_in > 0

    @property
    def is_unconscious(self) -> bool:
        return self.has("unconscious", self.hp == 0 or self.is_knocked_out)

    @property
    def is_minion(self) -> bool:
        return self.options.minions and not self.sheet.important

    def clear_saves(self) -> None:
        """On becoming stable, or rising from 0 HP (F2)."""
        self.successes = 0
        if self.options.failures_last == "until_up":
            self.failures = 0


def sources(creature: Creature) -> list[ConditionSource]:
    if creature.dead:
        return []
    found = []
    if creature.hp == 0:
        found.append(ConditionSource("unconscious", "at_zero", "F1"))
    if creature.is_dying:
        found.append(ConditionSource("dying", "death_saves", "F2"))
    if creature.is_knocked_out:
        found.append(ConditionSource("unconscious", "pulled_blow", "F3"))
    elif creature.wakes_in:
        found.append(ConditionSource("stable", "stable_at_zero", "F3"))
    if creature.prone:
        found.append(ConditionSource("prone", "lying_down", "F1"))
    return found
