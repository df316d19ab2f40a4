"""Bounded field types that messages share."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from bleedout_rules.core.limits import DIE_SIDES

from . import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
Names = Annotated[list[Name], Field(max_length=limits.CREATURES)]
Who = Name | Annotated[Names, Field(min_length=1)]
Remark = Annotated[str, Field(max_length=limits.REASON_LENGTH)]
Faces = Annotated[
    list[Annotated[StrictInt, Field(ge=1, le=DIE_SIDES)]], Field(max_length=limits.DICE)
]
Approval = Literal["none", "deaths", "all"]
Seq = Annotated[StrictInt, Field(ge=1, lt=1 << 53)]
Seconds = Annotated[float, Field(ge=-limits.WORLD_SECONDS, le=limits.WORLD_SECONDS)]
Values = Annotated[dict[Name, bool | int | float | Name | None], Field(max_length=50)]
Options = Annotated[dict[Name, Any], Field(max_length=50)]
"""The ruleset checks the values."""
