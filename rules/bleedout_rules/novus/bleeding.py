"""N3: bleeding out."""

from bleedout_rules.core import Advance, Step

from . import states
from .context import Context
from .creature import Creature


def loss_each_round(creature: Creature) -> int:
    return creature.bleed_rate + (1 if states.is_dying(creature) else 0)


def rounds_to_next_level(creature: Creature) -> int | None:
    """The round in which it crosses N2's next line. Until then, each round costs the same."""
    loss = loss_each_round(creature)
    if not loss:
        return None
    lines = (*states.LINES, states.death_line(creature))
    line = max(line for line in lines if line < creature.hp)
    return -(-(creature.temp_hp + creature.hp - line) // loss)


def end_turn(context: Context, _: Step) -> None:
    if loss_each_round(context.creature):
        _bleed(context, 1)


def advance(context: Context, step: Advance) -> None:
    for rounds in step.stretches(lambda: rounds_to_next_level(context.creature)):
        _bleed(context, rounds)


def _bleed(context: Context, rounds: int) -> None:
    creature = context.creature
    amount = loss_each_round(creature) * rounds
    creature.hp -= creature.spend_temp_hp(amount)
    context.tell("N3", "bled", amount=amount, count=rounds)
