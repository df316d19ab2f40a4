"""F3 and F4 at the table: stabilising items, raising the dead and regeneration."""

from bleedout_rules.core import Magic, StepContext

from .creature import Creature
from .sheet import DEADLY_EXHAUSTION


class FifthMagic(Magic[Creature]):
    stabilising = "stabilize"
    rule = "F4"

    def close_wounds(self, context: StepContext[Creature], points: int) -> None:
        """Any healing ends dying, so the only wounds left are failures that would last."""
        context.creature.failures = 0

    def bring_back(self, creature: Creature) -> None:
        creature.successes = creature.failures = 0
        creature.exhaustion = min(creature.exhaustion, DEADLY_EXHAUSTION - 1)

    def make_whole(self, creature: Creature) -> None:
        creature.exhaustion = 0
