"""The Novus sheet and its one option."""

from typing import Annotated

from bleedout_rules.core import BaseOptions, BaseSheet, Form
from bleedout_rules.core.limits import Bonus, Score


class Options(BaseOptions):
    death_margin: Score = 11


class Sheet(BaseSheet):
    con: Score = 10
    con_bonus: Bonus = 0
    first_aid: Annotated[Bonus | None, Form(prefill="bonus")] = None
    """Its whole bonus as a healer, if it is one."""
    first_aid_ranks: Annotated[Score, Form(prefill="ranks")] = 0
