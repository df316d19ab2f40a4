"""The choices that a table has for a Novus creature that is bleeding or dying."""

from collections.abc import Iterator

from bleedout_rules.common_steps import Advance
from bleedout_rules.novus import bleeding, states
from bleedout_rules.novus.creature import Creature
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.odds.course import Course, Endings, Hop
from bleedout_rules.status import Healer


class BleedingOut(Course[Creature]):
    """Alone, or with a helper whose try comes at the end of each round."""

    def __init__(self, explorer: Explorer[Creature], helper: Healer | None) -> None:
        super().__init__(explorer)
        self._helper = helper

    def verdict(self, creature: Creature) -> bool | None:
        return None if states.is_at_risk(creature) else not creature.dead

    def hops(self, creature: Creature) -> Iterator[Hop[Creature]]:
        rounds = 1 if self._helper else bleeding.rounds_to_next_level(creature) or 0
        ((_, later),) = self.explorer.outcomes(creature, Advance(do="advance", rounds=rounds))
        job = self._helper and self.explorer.rulebook.treatment(later, self._helper)
        for chance, after in self.explorer.outcomes(later, job.step) if job else [(1.0, later)]:
            yield chance, rounds, after


class NovusChoices:
    def __init__(self, explorer: Explorer[Creature], creature: Creature) -> None:
        self._explorer = explorer
        self._creature = creature

    def as_it_is(self) -> Endings:
        return self.in_the_care_of(None)

    def in_the_care_of(self, healer: Healer | None) -> Endings:
        return BleedingOut(self._explorer, healer).endings(self._creature)

    def cures(self) -> Iterator[tuple[str, Endings]]:
        """The injury rules of Novus name no spells."""
        return iter(())
