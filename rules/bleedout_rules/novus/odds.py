"""The choices that a table has for a Novus creature that is bleeding or dying."""

from collections.abc import Iterator
from functools import cached_property

from bleedout_rules.novus import bleeding, care, states
from bleedout_rules.novus.creature import Creature
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.odds.choices import Choices, Helper, advance
from bleedout_rules.odds.course import Course, Hop


class BleedingOut(Course[Creature]):
    """Alone, or with a helper whose try comes at the end of each round."""

    def __init__(self, explorer: Explorer[Creature], helper: Helper | None) -> None:
        super().__init__(explorer)
        self._helper = helper

    def verdict(self, creature: Creature) -> bool | None:
        return None if states.is_at_risk(creature) else not creature.dead

    def hops(self, creature: Creature) -> Iterator[Hop[Creature]]:
        rounds = 1 if self._helper else bleeding.rounds_to_next_level(creature) or 0
        ((_, later),) = self.explorer.outcomes(creature, advance(rounds))
        job = self._helper and care.treatment(later, *self._helper)
        for chance, after in self.explorer.outcomes(later, job.step) if job else [(1.0, later)]:
            yield chance, rounds, after


class NovusChoices(Choices[Creature]):
    def course(self, helper: Helper | None) -> BleedingOut:
        if helper not in self._courses:
            self._courses[helper] = BleedingOut(self.explorer, helper)
        return self._courses[helper]

    @cached_property
    def _courses(self) -> dict[Helper | None, BleedingOut]:
        return {}
