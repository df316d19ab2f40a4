"""B15: ability damage, which mends by fractions of a point."""

from math import ceil
from typing import Literal

from bleedout_rules.core import Step
from bleedout_rules.core.limits import SomePoints

from .context import Context
from .creature import Creature

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
EIGHTHS = 8


class AbilityDamage(Step):
    ability: Ability
    amount: SomePoints


def ability_damage(context: Context, step: AbilityDamage) -> None:
    eighths = dict(context.creature.ability_eighths)
    eighths[step.ability] = eighths.get(step.ability, 0) + step.amount * EIGHTHS
    context.creature.ability_eighths = tuple(sorted(eighths.items()))
    context.note("B15", "ability_damaged", ability=step.ability, amount=step.amount)


def mend(creature: Creature, eighths: int) -> bool:
    """Returns whether any ability damage was mended."""
    before = creature.ability_eighths
    creature.ability_eighths = tuple((a, left - eighths) for a, left in before if left > eighths)
    return creature.ability_eighths != before


def shown(creature: Creature) -> dict[str, int]:
    return {ability: ceil(left / EIGHTHS) for ability, left in creature.ability_eighths}
