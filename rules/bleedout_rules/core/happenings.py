"""What a table can see happen to a creature. `Ruleset.steps_for` turns each into steps."""

from typing import Annotated, Literal

from pydantic import Field

from .limits import NAME_LENGTH, Name, Points
from .model import Input


class Hit(Input):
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
    spell: Annotated[str, Field(max_length=NAME_LENGTH)]
    level: Points | None = None


class Healed(Input):
    kind: Literal["healed"]
    amount: Points
    cure: HealingSpell | None = None


class TempHpSet(Input):
    kind: Literal["temp"]
    value: Points


class Acted(Input):
    """It slept for a night, did something strenuous, or was the target of an attack roll."""

    kind: Literal["slept", "exerted", "attacked"]


Happening = Annotated[Hit | Lowered | Healed | TempHpSet | Acted, Field(discriminator="kind")]
