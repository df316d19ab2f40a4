"""Presets: named sets of a ruleset's options, which it lists in `presets.json`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, JsonValue, TypeAdapter

from . import limits
from .model import Model

AS_WRITTEN = "as_written"
MINIONS = "minions"


class Preset(Model):
    """Named by `preset.<name>`. `about.preset.<name>` says in a line how deadly it is."""

    name: Annotated[str, Field(pattern=limits.IDENTIFIER)]
    options: dict[str, JsonValue] = {}
    """Those that differ from the defaults."""
    suits: dict[str, Annotated[int, Field(ge=1, le=100)]] = {}
    """How well it fits a game system, by the system's id. Pairing offers the highest first."""
    minions: bool | None = None
    """The answer that pairing suggests to whether ordinary foes simply die at 0. It is null only
    if the ruleset has no such option."""


def read_presets(listed: str, defaults: Mapping[str, Any]) -> list[Preset]:
    """The rules as written come first, whether or not they are listed."""
    named: dict[str, dict[str, Any]] = {AS_WRITTEN: {}}
    named |= TypeAdapter(dict[str, dict[str, Any]]).validate_json(listed)
    presets = [Preset(name=name, **fields) for name, fields in named.items()]
    if presets[0].options:
        raise ValueError(f"The preset {AS_WRITTEN} is the defaults, and cannot have options.")
    if not isinstance(defaults.get(MINIONS), bool):
        return [each.but(minions=None) for each in presets]
    return [
        each.but(minions=defaults[MINIONS]) if each.minions is None else each for each in presets
    ]
