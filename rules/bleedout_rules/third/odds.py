"""The course of a creature at risk, with the count to its hourly roll kept apart as a clock."""

from bleedout_rules.odds.choices import AtRisk, Choices, Helper
from bleedout_rules.odds.course import Course

from . import care, states, turns
from .creature import Creature


class ThirdCourse(AtRisk[Creature]):
    """Without the clock, each round of a healer's tries would be a state of its own."""

    def hop_rounds(self, creature: Creature) -> int:
        """A helper who can do nothing now never will, so the quiet rounds are skipped."""
        is_helped = self.helper and care.can_help(creature, *self.helper)
        return 1 if is_helped else turns.quiet_rounds(creature) or 0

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
        return ThirdCourse(self.explorer, helper)
