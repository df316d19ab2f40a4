"""The GM's overrides, as Novus takes them."""

from typing import Annotated, Any

from pydantic import Field

from bleedout_rules.core import OverrideHandler, Pools, limits

from . import states
from .creature import Creature


class NovusPools(Pools):
    bleeds: Annotated[list[limits.SomePoints], Field(max_length=limits.OPEN_WOUNDS)] = []


class NovusOverrideHandler(OverrideHandler[Creature]):
    pools = NovusPools

    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        values = super().set_pools(wanted)
        if "bleeds" in wanted:
            self.creature.bleeds = tuple(sorted(wanted["bleeds"], reverse=True))
            values["bleeds"] = ", ".join(map(str, self.creature.bleeds)) or 0
        return values

    def stabilise(self) -> None:
        self.creature.stable = True
        self.creature.bleeds = ()

    def force_off(self, condition: str) -> None:
        if condition != "dying":
            super().force_off(condition)
        elif states.is_dying(self.creature):
            self.creature.stable = True

    def lift_to_life(self) -> None:
        self.creature.hp = max(self.creature.hp, states.death_line(self.creature) + 1)
