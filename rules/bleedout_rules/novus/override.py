"""The GM's overrides, as Novus takes them."""

from typing import Annotated, Any

from pydantic import Field

from bleedout_rules.core import limits
from bleedout_rules.core.model import Input
from bleedout_rules.core.override import BaseOverride, OverrideHandler
from bleedout_rules.core.parsing import some_fields_of
from bleedout_rules.novus import states
from bleedout_rules.novus.context import NovusContext
from bleedout_rules.novus.creature import Creature


class Pools(Input):
    hp: limits.SignedPoints = 0
    temp_hp: limits.Points = 0
    bleeds: Annotated[list[limits.SomePoints], Field(max_length=limits.OPEN_WOUNDS)] = []


class Override(BaseOverride[states.Condition]):
    set: Annotated[dict[str, Any], some_fields_of(Pools, "set")] = {}


class NovusOverrideHandler(OverrideHandler[Creature]):
    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        creature = self.creature
        hp = min(wanted.get("hp", creature.hp), creature.sheet.hp)
        if hp > creature.hp:
            creature.dead = False
        creature.hp = hp
        creature.temp_hp = wanted.get("temp_hp", creature.temp_hp)
        creature.bleeds = tuple(sorted(wanted.get("bleeds", creature.bleeds), reverse=True))
        values: dict[str, int | str] = {
            "hp": hp,
            "temp_hp": creature.temp_hp,
            "bleeds": ", ".join(map(str, creature.bleeds)) or 0,
        }
        return {pool: values[pool] for pool in wanted}

    def stabilise(self) -> None:
        self.creature.stable = True
        self.creature.bleeds = ()

    def end_dying(self) -> None:
        if states.is_dying(self.creature):
            self.creature.stable = True

    def lift_to_life(self) -> None:
        self.creature.hp = max(self.creature.hp, states.death_line(self.creature) + 1)


def override(context: NovusContext, step: Override) -> None:
    NovusOverrideHandler(context, step).play()
