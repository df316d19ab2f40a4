"""How long a game system's rest counts for, and what the GM can do about one that fell short."""

from typing import Annotated

from pydantic import Field

from . import limits
from .manifest import Activity
from .model import Model

NIGHT_HOURS = 8
DAY_HOURS = 24

RestHours = Annotated[float, Field(ge=0, le=limits.HOURS, allow_inf_nan=False)]


def days_in(hours: float) -> int:
    """A night's sleep stands for its day. Hours past the last whole day count for nothing."""
    return max(int(hours // DAY_HOURS), int(hours >= NIGHT_HOURS))


class Remedy(Model):
    """A change with which the GM can have a rest played again. Its button is `remedy.<name>`."""

    name: str
    activity: Activity | None = None
    """It also becomes the activity of the creature's rest plan."""
    hours: int = 0
    """The least that the rest then lasts."""
    stabilises: bool = False


ORDINARY_REST = Remedy(name="rest", activity="rest")
COMPLETE_REST = Remedy(name="complete", activity="complete")
WHOLE_NIGHT = Remedy(name="night", hours=NIGHT_HOURS)
STABILISING = Remedy(name="stabilise", stabilises=True)
"""For a rest that is refused because the creature is at risk."""

COMMON_REMEDIES = {"injuries_need_rest": ORDINARY_REST, "rest_under_a_night": WHOLE_NIGHT}
