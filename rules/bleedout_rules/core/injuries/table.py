"""The option `injuries`: its triggers, its save and its table. And an injury that was taken."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, StringConstraints, field_validator, model_validator

from .. import limits
from ..model import Input, InvalidInput
from ..parsing import quote

TYPES_INDEXED = 32

Trigger = Literal["critical_hit", "big_hit", "down"]
InjuryName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
]
Keyword = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.KEYWORD_LENGTH)
]
Days = Annotated[int, Field(ge=1, le=limits.DAYS)]


class Sparse(Input):
    """A field that is left blank, as a YAML file may leave one, takes its default."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = cls.model_fields
        return {key: each for key, each in given.items() if each is not None or key not in fields}


class InjuryEffects(Sparse):
    """I5: for the actor alone. No rule reads them."""

    str: limits.Bonus = 0
    dex: limits.Bonus = 0
    int: limits.Bonus = 0
    wis: limits.Bonus = 0
    cha: limits.Bonus = 0
    speed: Annotated[float, Field(ge=0, le=limits.SPEED_FACTOR, allow_inf_nan=False)] = 1.0
    """Every speed is multiplied by it."""
    conditions: Annotated[list[Keyword], Field(max_length=limits.INJURY_CONDITIONS)] = []
    """Those of the game system."""


class InjuryDescription(Sparse):
    name: InjuryName
    text: Annotated[str, Field(max_length=limits.INJURY_TEXT_LENGTH)] = ""
    days: Days | None = None
    """The days of rest that it still needs. With none, it stays until it is mended."""
    cured_by: Annotated[int, Field(ge=0, le=limits.SPELL_LEVEL)] | None = None
    """The lowest level of spell that mends it."""
    effects: InjuryEffects = Field(default_factory=InjuryEffects)


class Injury(InjuryDescription):
    """A creature's own copy, which no later change to the table touches."""

    type: str | None = None
    """The type of damage for which a reroll draws another."""


class InjuryEntry(InjuryDescription):
    weight: Annotated[int, Field(ge=1, le=limits.INJURY_WEIGHT)] = 1
    types: Annotated[list[Keyword], Field(max_length=limits.INJURY_TYPES)] = []
    """With none, it fits any blow."""


def starter_injuries() -> dict[str, Any]:
    """A value for the option: the table that Bleedout ships, with its triggers and its save."""
    starter: dict[str, Any] = json.loads((files(__package__) / "starter.json").read_bytes())
    return starter


def _is_starter(given: object) -> bool:
    return isinstance(given, str) and given.strip().lower() == "starter"


class InjuryRules(Sparse):
    when: Annotated[list[Trigger], Field(max_length=limits.INJURY_TRIGGERS)] = []
    save: limits.Score | None = None
    """The DC of the save that avoids an injury."""
    table: Annotated[list[InjuryEntry], Field(max_length=limits.INJURIES)] = []

    @model_validator(mode="before")
    @classmethod
    def _starter(cls, given: Any) -> Any:
        return starter_injuries() if _is_starter(given) else given

    @field_validator("table", mode="before")
    @classmethod
    def _starter_table(cls, given: Any) -> Any:
        return starter_injuries()["table"] if _is_starter(given) else given

    @field_validator("table")
    @classmethod
    def _each_name_once(cls, table: list[InjuryEntry]) -> list[InjuryEntry]:
        places: dict[str, int] = {}
        for place, entry in enumerate(table):
            if (first := places.setdefault(entry.name.casefold(), place)) != place:
                raise InvalidInput(
                    f"Entries {first + 1} and {place + 1} of the injury table are both named "
                    f"{quote(entry.name)}. Give each a name of its own.",
                    (place, "name"),
                )
        return table

    @cached_property
    def index(self) -> "TableIndex":
        return TableIndex(self.table)


class TableIndex:
    """Spares each blow a walk through the whole table."""

    def __init__(self, table: list[InjuryEntry]) -> None:
        self._entries = {entry.name.casefold(): entry for entry in table}
        self._weights = lru_cache(TYPES_INDEXED)(self._weights_for)

    def entry(self, name: str) -> InjuryEntry | None:
        return self._entries.get(name.casefold())

    def fitting(self, type: str | None, had: Iterable[Injury]) -> dict[str, int]:
        """I2: the weight of each entry that fits, by its name, in the table's order."""
        weights = self._weights((type or "").strip().casefold()).copy()
        for injury in had:
            if entry := self.entry(injury.name):
                weights.pop(entry.name, None)
        return weights

    def _weights_for(self, type: str) -> dict[str, int]:
        return {
            entry.name: entry.weight
            for entry in self._entries.values()
            if not entry.types or type in map(str.casefold, entry.types)
        }


Named = TypeVar("Named", bound=InjuryDescription)


def named(name: str, injuries: Iterable[Named]) -> Named | None:
    """In any letter case."""
    wanted = name.casefold()
    return next((each for each in injuries if each.name.casefold() == wanted), None)
