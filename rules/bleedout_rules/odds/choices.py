"""What the odds need to know of a ruleset, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple

from bleedout_rules.core.common_steps import Advance
from bleedout_rules.core.context import CreatureT
from bleedout_rules.core.ruleset import Step
from bleedout_rules.core.status import Healer
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.odds.course import Course, Endings, SharedStates


class Helper(NamedTuple):
    """A healer as one patient sees them."""

    skill: Healer
    by_self: bool = False


class Spell(NamedTuple):
    name: str
    step: Step
    rounds: int
    endings: Endings


class Choices(ABC, Generic[CreatureT]):
    """The ways in which one creature that is bleeding or dying may pass its time."""

    def __init__(
        self,
        explorer: Explorer[CreatureT],
        creature: CreatureT,
        shared: dict[Hashable, SharedStates],
    ) -> None:
        self.explorer = explorer
        self.creature = creature
        self.shared = shared

    @abstractmethod
    def course(self, helper: Helper | None) -> Course[CreatureT]:
        """Its course with this helper at work in every round."""

    def handed_to(self, creature: CreatureT, helper: Helper | None) -> CreatureT:
        """The creature once this helper has taken over from anyone else."""
        return creature

    def counts_every_round(self, creature: CreatureT) -> bool:
        """False if a helper who comes at any time within its next hop does the same good."""
        return True

    def spells(self, creature: CreatureT) -> Iterator[Spell]:
        """Each spell that is strong enough to save it, cast from now."""
        return iter(())


@lru_cache(maxsize=256)
def advance(rounds: int) -> Advance:
    return Advance(do="advance", rounds=rounds)
