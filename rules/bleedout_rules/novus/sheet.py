"""The Novus sheet and its one option."""

from typing import Annotated

from bleedout_rules.core.forms import Form
from bleedout_rules.core.limits import Bonus, Points, Score, SignedPoints, SomePoints
from bleedout_rules.core.model import Input


class Options(Input):
    death_margin: Score = 11


class Sheet(Input):
    hp: SomePoints
    con: Score = 10
    con_bonus: Bonus = 0
    important: Annotated[bool, Form(hidden=True)] = True
    first_aid: Annotated[Bonus | None, Form(prefill="bonus")] = None
    """Its whole bonus as a healer, if it is one."""
    first_aid_ranks: Annotated[Score, Form(prefill="ranks")] = 0
    hp_follows_max: Annotated[bool, Form(hidden=True)] = True
    """False where the game system leaves hit points as they are when their maximum changes."""


class SheetChange(Sheet):
    hp: SomePoints = 1
    temp_hp: Points = 0


class NewSheet(Sheet):
    temp_hp: Points = 0
    current_hp: SignedPoints | None = None
