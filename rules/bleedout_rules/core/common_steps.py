"""The steps that read the same under either ruleset."""

from typing import Annotated

from pydantic import Field

from bleedout_rules.core import limits
from bleedout_rules.core.forms import Form
from bleedout_rules.core.ruleset import Step


class Advance(Step):
    rounds: Annotated[int, Field(ge=0, le=limits.ROUNDS), Form(min=1, max=1_000_000)] = 1


class Restore(Step):
    amount: Annotated[limits.Points, Form(min=1)]


class Correct(Step):
    """Lowers hit points as a correction of the number, not as a blow."""

    amount: Annotated[limits.Points, Form(min=1)]
    temp_first: Annotated[bool, Form(hidden=True)] = True
