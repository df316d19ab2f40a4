"""What a table can see happen to a creature. `Ruleset.steps_for` turns each into steps."""

from typing import Annotated, Literal

from pydantic import Field

from .limits import NAME_LENGTH, Bonus, Name, Points
from .model import Input
from .rests import NIGHT_HOURS, RestHours

Turn = Literal["own", "other"]


class Blow(Input):
    """Damage that the game system dealt, before temporary hit points."""

    kind: Literal["blow"]
    amount: Points
    helpless: bool = False
    """Left out, the service goes by what `track` last said."""
    critical: bool = False
    type: Name | None = None


class Lowered(Input):
    """A lower number typed over the old one. In combat, it counts as a blow."""

    kind: Literal["lowered"]
    amount: Points
    temp_first: bool = True
    in_combat: bool = False
    with_maximum: bool = False
    """Maximum hit points fell in the same change, so it is never a blow."""
    helpless: bool = False


class HealingSpell(Input):
    spell: Annotated[str, Field(max_length=NAME_LENGTH)] | None = None
    """`heal`, or a cure from `minor` to `critical`. Any other spell goes by its level alone."""
    level: Points | None = None
    ritual: bool = False


class FromCasting(Input):
    casting: Name | None = None
    """Tells one use of a spell or an item from all others."""
    once: bool = False
    """The creature is to have that casting only once, whichever way it comes first."""


class StabilisingItem(FromCasting):
    """A spell or an item that stabilises with no roll was used on it."""

    kind: Literal["stabilising_item"]


class Healed(FromCasting):
    kind: Literal["healed"]
    amount: Points
    cure: HealingSpell | None = None


class TempHpSet(Input):
    kind: Literal["temp"]
    value: Points


class Acted(Input):
    """It did something strenuous, or was the target of an attack roll."""

    kind: Literal["exerted", "attacked"]


class Sleep(Input):
    hours: RestHours = NIGHT_HOURS
    long: bool = True
    """False for what the game system calls a short rest, however long that lasts."""
    cared: bool = False
    """Long-term care was asked for. With no carer in its plan, the party's best healer gives it."""


class Slept(Sleep):
    """It took a game system's rest."""

    kind: Literal["slept"]


class Saved(Input):
    """The game system's own save against dying was rolled."""

    kind: Literal["saved"]
    face: Annotated[int, Field(ge=1, le=20)]
    bonus: Bonus
    """All that the roll added to its face."""
    turn: Turn | None = None
    """Whose turn it was, if the creature is in a combat."""


class Counted(Input):
    """The actor's sheet has new values for these of the manifest's `mirrors`."""

    kind: Literal["counted"]
    counts: dict[Name, Points]


Happening = Annotated[
    Blow | Lowered | Healed | StabilisingItem | TempHpSet | Acted | Slept | Saved | Counted,
    Field(discriminator="kind"),
]
