"""A creature's sheet and options, and what a change of maximum does to a pool."""

from typing import Annotated

from .forms import Form
from .injuries.table import InjuryRules
from .limits import Bonus, SomePoints
from .model import Input


class BaseSheet(Input):
    hp: SomePoints
    """The maximum."""
    hp_follows_max: Annotated[bool, Form(hidden=True)] = True
    """False where the game system leaves hit points as they are when their maximum changes."""
    important: Annotated[bool, Form(hidden=True)] = True
    """False for an ordinary foe. The panel has a mark for it."""
    regenerates: Annotated[bool, Form(hidden=True)] = False
    """Its healing closes its wounds too. The panel has a mark for it."""
    fort: Bonus = 0


class BaseOptions(Input):
    """The options that every ruleset has."""

    injuries: Annotated[InjuryRules | None, Form(hidden=True)] = None


def follow_maximum(points: int, debt: int, change: int) -> tuple[int, int]:
    """A pool and its debt, after its maximum has changed by `change`.

    The pool moves with its maximum, but not below 0. The part of a drop that does not fit is kept
    as a debt and comes off later rises, so lowering a maximum and putting it back heals nothing.
    """
    if change >= 0:
        repaid = min(debt, change)
        return points + change - repaid, debt - repaid
    paid = min(-change, max(points, 0))
    return points - paid, debt - change - paid
