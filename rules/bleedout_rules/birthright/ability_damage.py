"""B15: ability damage, which mends by fractions of a point."""

from math import ceil
from typing import Annotated, Literal, get_args

from bleedout_rules.core import Form, Step
from bleedout_rules.core.limits import Points, SomePoints

from .context import Context
from .creature import Creature

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
EIGHTHS = 8
MIRRORS = {f"ability_damage/{ability}": f"{ability}_damage" for ability in get_args(Ability)}


class AbilityDamage(Step):
    ability: Ability
    amount: SomePoints


class SetAbilityDamage(Step):
    """The points that someone has written on a game system's sheet."""

    on_the_dead = True

    ability_damage: Annotated[dict[Ability, Points], Form(hidden=True)] = {}


def ability_damage(context: Context, step: AbilityDamage) -> None:
    eighths = dict(context.creature.ability_eighths)
    eighths[step.ability] = eighths.get(step.ability, 0) + step.amount * EIGHTHS
    context.creature.ability_eighths = tuple(sorted(eighths.items()))
    context.note("B15", "ability_damaged", ability=step.ability, amount=step.amount)


def set_ability_damage(context: Context, step: SetAbilityDamage) -> None:
    """A sheet shows whole points, so the part of a point that has mended stays mended."""
    eighths, had = dict(context.creature.ability_eighths), shown(context.creature)
    for ability, points in step.ability_damage.items():
        if more := points - had.get(ability, 0):
            eighths[ability] = eighths.get(ability, 0) + more * EIGHTHS
            kind = "ability_damaged" if more > 0 else "ability_restored"
            context.note("B15", kind, ability=ability, amount=abs(more))
    context.creature.ability_eighths = tuple(sorted(it for it in eighths.items() if it[1] > 0))


def mend(creature: Creature, eighths: int) -> bool:
    """Returns whether any ability damage was mended."""
    before = creature.ability_eighths
    creature.ability_eighths = tuple((a, left - eighths) for a, left in before if left > eighths)
    return creature.ability_eighths != before


def shown(creature: Creature) -> dict[str, int]:
    return {ability: ceil(left / EIGHTHS) for ability, left in creature.ability_eighths}
