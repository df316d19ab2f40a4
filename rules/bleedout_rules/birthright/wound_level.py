"""B2: the wound level."""

from enum import IntEnum

from .creature import Creature


class Wound(IntEnum):
    UNHURT = 0
    MINOR = 1
    LIGHT = 2
    MODERATE = 3
    SERIOUS = 4
    CRITICAL = 5
    DYING = 6
    DEAD = 7

    @property
    def id(self) -> str:
        return self._name_.lower()


DEEP_WOUNDS = (Wound.SERIOUS, Wound.CRITICAL)
"""The levels that bleed unless they are stable."""


def wound_level(creature: Creature) -> Wound:
    if creature.dead:
        return Wound.DEAD
    if creature.dying_turns:
        return Wound.DYING
    if creature.lethal:
        return Wound.CRITICAL
    wp_lost = creature.max_wp - creature.wp
    if wp_lost * 2 > creature.max_wp:
        return Wound.SERIOUS
    if wp_lost:
        return Wound.MODERATE
    if is_below_light_line(creature):
        return Wound.LIGHT
    return Wound.MINOR if creature.hp < creature.max_hp else Wound.UNHURT


def is_below_light_line(creature: Creature) -> bool:
    # Dividing keeps the line exact: 55 / 100 is 0.55, but 100 * 0.55 is slightly over 55.
    return creature.hp / creature.max_hp < creature.options.light_below


def bleeding_wound(creature: Creature) -> Wound | None:
    """Serious or critical, if it is bleeding from such a wound."""
    if creature.is_stable or not creature.has_constitution:
        return None
    wound = wound_level(creature)
    return wound if wound in DEEP_WOUNDS else None


def is_at_risk(creature: Creature) -> bool:
    return creature.dying_turns > 0 or bleeding_wound(creature) is not None
