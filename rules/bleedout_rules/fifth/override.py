"""The GM's overrides, as Fifth takes them."""

from typing import Any

from bleedout_rules.core import OverrideHandler, Pools

from .creature import Creature
from .sheet import DEADLY_EXHAUSTION, DECIDING_SAVES, Exhaustion, Saves
from .stable import make_stable

HOURS_WITHOUT_A_DIE = 4
"""An override rolls nothing, so one that it makes stable sleeps for the die's longest."""


class FifthPools(Pools):
    successes: Saves = 0
    failures: Saves = 0
    exhaustion: Exhaustion = 0


class FifthOverrideHandler(OverrideHandler[Creature]):
    pools = FifthPools

    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        creature, before = self.creature, self.creature.copy()
        if "hp" in wanted:
            creature.hp = max(0, min(wanted["hp"], creature.max_hp))
        if creature.hp > before.hp:
            creature.wakes_in = 0
            if creature.dead:
                self._take_back_deadly_counts()
        # Rising from 0 clears the saves, and must not clear those that are set with it.
        if creature.hp != before.hp and len(wanted) > 1:
            self.context.settle()
        for pool in wanted.keys() - {"hp"}:
            setattr(creature, pool, wanted[pool])
        if _is_counted_out(before) and not _is_counted_out(creature):
            creature.dead = False
        if creature.is_dying and creature.successes == DECIDING_SAVES:
            self.stabilise()
        elif not creature.is_dying and not creature.dead:
            creature.successes = 0
        return {pool: getattr(creature, pool) for pool in wanted}

    def lift_to_life(self) -> None:
        self._take_back_deadly_counts()
        if self.creature.is_minion:
            super().lift_to_life()

    def stabilise(self) -> None:
        if self.creature.is_dying:
            make_stable(self.creature, HOURS_WITHOUT_A_DIE)

    def force_off(self, condition: str) -> None:
        creature = self.creature
        if condition == "dying":
            self.stabilise()
        elif condition == "stable":
            creature.wakes_in = creature.wakes_in if creature.hp else 0
        elif condition == "unconscious" and creature.is_knocked_out:
            creature.wakes_in = 0
        elif condition == "prone" and not creature.is_unconscious:
            creature.prone = False
        else:
            super().force_off(condition)

    def _take_back_deadly_counts(self) -> None:
        creature = self.creature
        creature.dead = False
        creature.failures = min(creature.failures, DECIDING_SAVES - 1)
        creature.exhaustion = min(creature.exhaustion, DEADLY_EXHAUSTION - 1)


def _is_counted_out(creature: Creature) -> bool:
    return creature.failures == DECIDING_SAVES or creature.exhaustion == DEADLY_EXHAUSTION
