"""Fifth's sheet and options."""

from typing import Annotated, Literal

from pydantic import Field

from bleedout_rules.core import BaseOptions, BaseSheet, Form
from bleedout_rules.core.limits import Bonus, Score

DECIDING_SAVES = 3
DEADLY_EXHAUSTION = 6

Saves = Annotated[int, Field(ge=0, le=DECIDING_SAVES)]
Exhaustion = Annotated[int, Field(ge=0, le=DEADLY_EXHAUSTION)]


class Options(BaseOptions):
    minions: bool = True
    death_save_dc: Score = 10
    exhaustion_penalty: Score = 2
    exhaustion_on_drop: Exhaustion = 0
    failures_last: Literal["until_up", "until_rest"] = "until_up"
    long_rest_heals: bool = True


class Sheet(BaseSheet):
    hp_follows_max: Annotated[bool, Form(hidden=True)] = False
    death_save: Bonus = 0
    medicine: Annotated[Bonus | None, Form(prefill="bonus")] = None
    """Its whole bonus as a healer, if it is one."""
    exhaustion: Annotated[int, Field(ge=0, le=DEADLY_EXHAUSTION - 1), Form(hidden=True)] = 0
    """The level at which it is added. The sheet that it keeps has 0."""
