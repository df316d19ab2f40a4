"""The GM's overrides, as Third takes them."""

from typing import Any

from bleedout_rules.core import OverrideHandler, Pools, limits

from . import states
from .aid import make_aided
from .creature import Creature


class ThirdPools(Pools):
    bleed: limits.Points = 0


class ThirdOverrideHandler(OverrideHandler[Creature]):
    pools = ThirdPools

    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        if wanted.get("hp", self.creature.hp) < self.creature.hp:
            self.creature.end_stability()
        if "bleed" in wanted:
            self.context.forget_cause(states.BLEED)
        return super().set_pools(wanted)

    def lift_to_life(self) -> None:
        self.creature.hp = max(self.creature.hp, states.death_line(self.creature) + 1)

    def stabilise(self) -> None:
        self.creature.bleed = 0
        make_aided(self.creature)

    def force_off(self, condition: str) -> None:
        """Where the rules have a state without the condition, the creature is put in that state."""
        creature = self.creature
        if condition == "bleeding":
            creature.bleed = 0
        elif condition == "dying":
            make_aided(creature)
        elif condition == "stable":
            creature.end_stability()
        elif condition == "unconscious" and creature.stable:
            creature.came_round = True
        else:
            super().force_off(condition)
