"""The steps that read the same under either ruleset."""

from typing import Annotated

from pydantic import Field

from bleedout_rules import limits
from bleedout_rules.ruleset import Step


class Advance(Step):
    rounds: Annotated[int, Field(ge=0, le=limits.ROUNDS)] = 1


class Restore(Step):
    amount: limits.Points


class Correct(Step):
    """Lowers hit points as a correction of the number, not as a blow."""

    amount: limits.Points
    temp_first: bool = True
