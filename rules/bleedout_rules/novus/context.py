"""What follows from any change under Novus."""

from bleedout_rules.core import Dice, StepContext

from . import states
from .creature import Creature
from .states import Level


class Context(StepContext[Creature]):
    sources = staticmethod(states.sources)

    def __init__(self, creature: Creature, dice: Dice, *, silent: bool = False) -> None:
        super().__init__(creature, dice, silent=silent)
        self._level = states.level(creature)
        self._dying = states.is_dying(creature)

    def settle(self) -> None:
        creature = self.creature
        if creature.hp <= states.death_line(creature):
            creature.dead = True
        if creature.dead:
            creature.bleeds = ()
        if creature.hp > states.HELPLESS_AT:
            creature.stable = False
        if creature.hp == creature.max_hp:
            creature.hp_debt = 0
        before, was_dying = self._level, self._dying
        self._level, self._dying = states.level(creature), states.is_dying(creature)
        for kind in self._news(before, was_dying):
            self.note("N2", kind)
        if self._level is not before:
            self.lapse_forced_off()

    def _news(self, before: Level, was_dying: bool) -> list[str]:
        now = self._level
        if now is Level.DEAD:
            return [] if before is Level.DEAD else ["died"]
        happened = {
            "fell_helpless": before < Level.HELPLESS <= now,
            "began_dying": self._dying and not was_dying,
            "fell_unconscious": before < Level.UNCONSCIOUS <= now,
            "came_round": now < Level.UNCONSCIOUS == before,
            "back_in_action": now < Level.HELPLESS <= before < Level.DEAD,
        }
        return [kind for kind, it_did in happened.items() if it_did]
