"""The choices that the odds compare. A ruleset may refine them in a subclass."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, NamedTuple

from bleedout_rules.core import Advance, Healer, Step
from bleedout_rules.core.context import CreatureT

from .branching import Explorer
from .course import Course, Endings, Hop, SharedStates


class Helper(NamedTuple):
    """A healer as one patient sees them."""

    skill: Healer
    by_self: bool = False


class Spell(NamedTuple):
    name: str
    step: Step
    rounds: int
    endings: Endings


class AtRisk(Course[CreatureT]):
    """Alone, or with a helper who tries the ruleset's treatment at the end of each round."""

    def __init__(self, explorer: Explorer[CreatureT], helper: Helper | None) -> None:
        super().__init__(explorer)
        self.helper = helper

    def verdict(self, creature: CreatureT) -> bool | None:
        return None if self.explorer.ruleset.is_at_risk(creature) else not creature.dead

    def hop_rounds(self, creature: CreatureT) -> int:
        return 1 if self.helper else self.explorer.ruleset.quiet_rounds(creature) or 0

    def hops(self, creature: CreatureT) -> Iterator[Hop[CreatureT]]:
        explorer, helper, rounds = self.explorer, self.helper, self.hop_rounds(creature)
        for chance, later in explorer.outcomes(creature, advance(rounds)):
            job = helper and explorer.ruleset.treatment(later, *helper)
            for share, after in explorer.outcomes(later, job.step) if job else [(1.0, later)]:
                yield chance * share, rounds, after


@dataclass
class Choices(Generic[CreatureT]):
    """The ways in which one creature at risk may pass its time."""

    explorer: Explorer[CreatureT]
    creature: CreatureT
    shared: dict[Hashable, SharedStates]
    _courses: dict[Helper | None, Course[CreatureT]] = field(default_factory=dict)

    def course(self, helper: Helper | None) -> Course[CreatureT]:
        """Its course with this helper at work in every round."""
        if helper not in self._courses:
            self._courses[helper] = self.new_course(helper)
        return self._courses[helper]

    def new_course(self, helper: Helper | None) -> Course[CreatureT]:
        return AtRisk(self.explorer, helper)

    def handed_to(self, creature: CreatureT, helper: Helper | None) -> CreatureT:
        """The creature once this helper has taken over from anyone else."""
        return creature

    def counts_every_round(self, creature: CreatureT) -> bool:
        """False if a helper who comes at any time within its next hop does the same good."""
        return True

    def share_of_healer(self) -> float:
        """The part of a healer's time that it goes on needing, after they have first left it."""
        return 0

    def spells(self, creature: CreatureT) -> Iterator[Spell]:
        """Each spell that is strong enough to save it, cast from now."""
        return iter(())


@lru_cache(maxsize=256)
def advance(rounds: int) -> Advance:
    return Advance(do="advance", rounds=rounds)
