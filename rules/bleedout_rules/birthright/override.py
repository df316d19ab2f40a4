"""The GM's overrides, as Birthright takes them."""

from typing import Annotated, Any

from bleedout_rules.core import Form, OverrideHandler, Pools
from bleedout_rules.core.limits import Points, SignedPoints

from . import pools
from .creature import Creature
from .missing_scores import lift_to_worst_living_value
from .wound_level import DEEP_WOUNDS, wound_level


class BirthrightPools(Pools):
    hp: Annotated[SignedPoints, Form(min=0)] = 0
    wp: Points = 0
    lethal: Points = 0


class BirthrightOverrideHandler(OverrideHandler[Creature]):
    pools = BirthrightPools

    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        creature = self.creature
        hp = min(wanted.get("hp", creature.hp), creature.max_hp)
        wp = min(wanted.get("wp", creature.wp), creature.max_wp)
        lethal = wanted.get("lethal", creature.lethal)
        if creature.has_strength:
            hp = max(hp, 0)
        else:
            lethal = 0
        worse_by = (creature.hp - hp, creature.wp - wp, lethal - creature.lethal)
        pools.suffer(creature, pools.Loss(*(max(points, 0) for points in worse_by)))
        creature.hp, creature.wp, creature.lethal = hp, wp, lethal
        creature.temp_hp = wanted.get("temp_hp", creature.temp_hp)
        if min(worse_by) < 0 and not lethal:
            creature.dead = False
        return {pool: getattr(creature, pool) for pool in wanted}

    def stabilise(self) -> None:
        self.creature.dying_turns = 0
        if wound_level(self.creature) in DEEP_WOUNDS:
            self.creature.stable = True

    def force_off(self, condition: str) -> None:
        if condition != "dying":
            super().force_off(condition)
        elif self.creature.dying_turns:
            self.stabilise()

    def lift_to_life(self) -> None:
        lift_to_worst_living_value(self.creature)
