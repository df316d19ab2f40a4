"""The Novus sheet and its one option."""

from bleedout_rules.limits import Bonus, Points, Score, SignedPoints, SomePoints
from bleedout_rules.model import Input


class Options(Input):
    death_margin: Score = 11


class Sheet(Input):
    hp: SomePoints
    con: Score = 10
    con_bonus: Bonus = 0
    important: bool = True
    first_aid: Bonus | None = None
    """Its whole bonus as a healer, if it is one."""
    first_aid_ranks: Score = 0
    hp_follows_max: bool = True
    """False where the game system leaves hit points as they are when their maximum changes."""


class SheetChange(Sheet):
    hp: SomePoints = 1
    temp_hp: Points = 0


class NewSheet(Sheet):
    temp_hp: Points = 0
    current_hp: SignedPoints | None = None
