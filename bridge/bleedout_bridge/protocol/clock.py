"""The table's report of where its combats and world time stand."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.fields import Name, Seconds
from bleedout_rules.core.model import Model


class CombatPosition(Model):
    id: Name
    round: Annotated[int, Field(ge=1, le=limits.COMBAT_ROUNDS)]
    turn: Annotated[int, Field(ge=0, le=limits.CREATURES)] | None
    order: Annotated[list[Name | None], Field(max_length=limits.CREATURES)]
    """The creature of each combatant in initiative order, whether or not it has been added."""
    round_seconds: Annotated[float, Field(ge=0, le=86_400)] = 0
    """The world time that the table itself adds for a whole round of this combat."""


class ClockStep(Model):
    """Where world time and every running combat stand. The service works out what is owed."""

    do: Literal["clock"]
    time: Seconds
    combats: Annotated[list[CombatPosition], Field(max_length=limits.COMBATS)] = []
    past: bool = False
    """The moment of a queued hit: it may move clocks on, but never back, and ends no combat."""

    @field_validator("combats")
    @classmethod
    def _each_once(cls, combats: list[CombatPosition]) -> list[CombatPosition]:
        if len({combat.id for combat in combats}) < len(combats):
            raise ValueError("cannot have two with the same id")
        return combats
