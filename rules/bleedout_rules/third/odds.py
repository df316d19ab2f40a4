"""The course of a creature at risk, with the count to its hourly roll kept apart as a clock."""

from bleedout_rules.odds.choices import AtRisk, Choices, Helper
from bleedout_rules.odds.course import Course

from . import states, turns
from .creature import Creature


class Sinking(AtRisk[Creature]):
    """Without the clock, each round of a healer's tries would be a state of its own."""

    def stage(self, creature: Creature) -> bool:
        return states.rolls_hourly(creature)

    def has_clock(self, creature: Creature) -> bool:
        return states.rolls_hourly(creature)

    def clock(self, creature: Creature) -> int:
        return creature.stable_turns

    def with_clock(self, creature: Creature, clock: int) -> Creature:
        twin = creature.copy()
        twin.stable_turns = clock % turns.TURNS_IN_AN_HOUR
        return twin

    def clock_matters(self, creature: Creature, clock: int) -> bool:
        counted = clock % turns.TURNS_IN_AN_HOUR
        return counted > 0 and counted + self.hop_rounds(creature) >= turns.TURNS_IN_AN_HOUR


class ThirdChoices(Choices[Creature]):
    def new_course(self, helper: Helper | None) -> Course[Creature]:
        return Sinking(self.explorer, helper)
