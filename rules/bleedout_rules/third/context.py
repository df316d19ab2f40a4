"""What follows from any change under Third."""

from typing import Literal

from bleedout_rules.core import Dice, StepContext

from . import states
from .creature import Creature

Band = Literal["above_zero", "zero", "below_zero", "dead"]


class Context(StepContext[Creature]):
    sources = staticmethod(states.sources)

    def __init__(self, creature: Creature, dice: Dice, *, silent: bool = False) -> None:
        super().__init__(creature, dice, silent=silent)
        self._band = _band(creature)
        self._dying = states.is_dying(creature)

    def settle(self) -> None:
        creature = self.creature
        creature.dead = creature.dead or creature.hp <= states.death_line(creature)
        if creature.dead or not creature.has_constitution:
            creature.bleed = 0
        before, self._band = self._band, _band(creature)
        if self._band != before:
            self.lapse_forced_off()
        if not states.is_stable(creature):
            creature.end_stability()
        if states.is_unconscious(creature):
            creature.prone = True
        was_dying, self._dying = self._dying, states.is_dying(creature)
        if self._dying and not was_dying:
            self.note("T1", "began_dying")
        elif self._band != before and (kind := _news(before, self._band)):
            self.note("T1", kind)


def _band(creature: Creature) -> Band:
    if creature.dead:
        return "dead"
    return "above_zero" if creature.hp > 0 else "below_zero" if creature.hp else "zero"


def _news(before: Band, now: Band) -> str | None:
    if now == "above_zero" and before != "dead":
        return "able_again"
    return {"dead": "died", "zero": "became_disabled"}.get(now)
