"""B15: ability damage, which mends by fractions of a point."""

from math import ceil
from typing import Literal

from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.scene import Scene
from bleedout_rules.limits import SomePoints
from bleedout_rules.ruleset import Step

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
EIGHTHS = 8


class AbilityDamage(Step):
    ability: Ability
    amount: SomePoints


def ability_damage(scene: Scene, step: AbilityDamage) -> None:
    eighths = dict(scene.creature.ability_eighths)
    eighths[step.ability] = eighths.get(step.ability, 0) + step.amount * EIGHTHS
    scene.creature.ability_eighths = tuple(sorted(eighths.items()))
    scene.note("B15", "ability_damaged", ability=step.ability, amount=step.amount)


def mend(creature: Creature, eighths: int) -> bool:
    """Whether there was anything to mend, and any mending."""
    before = creature.ability_eighths
    creature.ability_eighths = tuple((a, left - eighths) for a, left in before if left > eighths)
    return creature.ability_eighths != before


def shown(creature: Creature) -> dict[str, int]:
    return {ability: ceil(left / EIGHTHS) for ability, left in creature.ability_eighths}
