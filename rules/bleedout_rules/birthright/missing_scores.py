"""B11: creatures without Strength or Constitution. Other rules name their own exemptions."""

from bleedout_rules.core import Refusal

from .creature import Creature


def is_destroyed(creature: Creature) -> bool:
    """Only a creature with no Strength can go below 0 hit points."""
    return creature.hp < 0 or (creature.lethal > 0 and not creature.has_constitution)


def lift_to_worst_living_value(creature: Creature) -> None:
    creature.hp = max(creature.hp, 0)
    if not creature.has_constitution:
        creature.lethal = 0


def why_no_medicine(creature: Creature) -> Refusal | None:
    return None if creature.has_constitution else Refusal("B11", "refused_no_constitution")
