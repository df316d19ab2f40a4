"""What follows from any change under Fifth."""

from bleedout_rules.core import Dice, StepContext

from .creature import Creature, sources
from .sheet import DEADLY_EXHAUSTION, DECIDING_SAVES


class Context(StepContext[Creature]):
    sources = staticmethod(sources)

    def __init__(self, creature: Creature, dice: Dice, *, silent: bool = False) -> None:
        super().__init__(creature, dice, silent=silent)
        self._was_down = creature.hp <= 0
        self._was_dead = creature.dead

    def settle(self) -> None:
        creature = self.creature
        creature.hp = max(creature.hp, 0)
        if creature.hp == creature.max_hp:
            creature.hp_debt = 0
        crossed_zero = self._was_down != (creature.hp == 0)
        if crossed_zero and not creature.dead:
            self._cross_zero()
        if not creature.dead and (rule := _rule_that_kills(creature)):
            creature.dead = True
            self.note(rule, "died")
        if creature.dead:
            creature.wakes_in = 0
        elif creature.is_unconscious:
            creature.prone = True
        if not creature.is_dying:
            creature.saved_ahead, creature.last_save = False, None
        if crossed_zero and not creature.dead:
            self.note("F1", "went_down" if creature.hp == 0 else "came_round")
        if crossed_zero or creature.dead != self._was_dead:
            self.lapse_forced_off()
        self._was_down, self._was_dead = creature.hp == 0, creature.dead

    def _cross_zero(self) -> None:
        self.creature.wakes_in = 0
        if self.creature.hp > 0:
            self.creature.clear_saves()


def _rule_that_kills(creature: Creature) -> str | None:
    if creature.hp == 0 and creature.is_minion:
        return "F1"
    if creature.failures >= DECIDING_SAVES:
        return "F2"
    return "F4" if creature.exhaustion >= DEADLY_EXHAUSTION else None
