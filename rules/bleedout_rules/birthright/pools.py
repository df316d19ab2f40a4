"""B3: how points are lost, and what any loss ends."""

from typing import NamedTuple

from .creature import Creature


class Loss(NamedTuple):
    hp: int = 0
    wp: int = 0
    lethal: int = 0


def lose_hp_first(creature: Creature, amount: int) -> Loss:
    """Hit points, then wound points, then lethal damage."""
    hp = min(creature.hp, amount) if creature.has_strength else amount
    return suffer(creature, _past_hp(creature, amount - hp, hp))


def lose_wp(creature: Creature, amount: int) -> Loss:
    """WP damage skips both kinds of hit points, and overflows into lethal damage."""
    return suffer(creature, _past_hp(creature, amount))


def suffer(creature: Creature, loss: Loss) -> Loss:
    creature.hp -= loss.hp
    creature.wp -= loss.wp
    creature.lethal += loss.lethal
    if any(loss):
        creature.treated = creature.acting = False
    if loss.wp or loss.lethal:
        creature.stable = False
    if loss.lethal:
        creature.critical_turns = creature.delay_turns = 0
    return loss


def regain_wp(creature: Creature, amount: int) -> int:
    gained = min(amount, creature.max_wp - creature.wp)
    creature.wp += gained
    return gained


def _past_hp(creature: Creature, amount: int, hp: int = 0) -> Loss:
    wp = min(creature.wp, amount)
    return Loss(hp, wp, amount - wp)
