"""The sheet and the options. The options' defaults are Pathfinder's."""

from typing import Annotated, Literal

from pydantic import Field

from bleedout_rules.core import BaseOptions, BaseSheet, Form, limits
from bleedout_rules.core.limits import Bonus, Score


class Options(BaseOptions):
    death_at: Literal["con"] | Annotated[int, Field(ge=1, le=limits.SCORE)] = "con"
    recovery_roll: Literal["check", "percent"] = "check"
    massive_damage: Literal["never", "fixed", "scaled"] = "never"
    minions: bool = False


class Sheet(BaseSheet):
    con: Annotated[Score | None, Form(score=True)] = 10
    level: Score = 1
    heal: Annotated[Bonus | None, Form(prefill="bonus")] = None
    """Its Heal bonus, if it is a healer."""
