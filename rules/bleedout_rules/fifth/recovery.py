"""F4: healing, rest and exhaustion."""

from typing import Annotated

from bleedout_rules.core import Form, Refusal, Step, limits, steps
from bleedout_rules.core.model import OMIT_EMPTY

from .context import Context
from .creature import Creature
from .sheet import DEADLY_EXHAUSTION
from .stable import wake


class Restore(Step):
    amount: limits.SomePoints


class Rest(steps.Rest):
    short: Annotated[bool, OMIT_EMPTY, Form(hidden=True)] = False
    """A game system's short rest that lasts a night. It gives nothing that a long rest gives."""


class Exhaust(Step):
    levels: Annotated[limits.SomePoints, Form(value=1, max=DEADLY_EXHAUSTION)]


def restore(context: Context, step: Restore) -> None:
    if gained := context.creature.regain_hp(step.amount):
        context.tell("F4", "restored", count=gained)
    wake(context)


def exhaust(context: Context, step: Exhaust) -> None:
    add_exhaustion(context, step.levels)


def add_exhaustion(context: Context, levels: int) -> None:
    creature = context.creature
    creature.exhaustion = min(DEADLY_EXHAUSTION, creature.exhaustion + levels)
    context.tell("F4", "exhausted", exhaustion=creature.exhaustion)


def needs_rest(creature: Creature) -> bool:
    is_worn = creature.exhaustion or creature.failures or creature.wakes_in
    return creature.hp < creature.max_hp or bool(is_worn)


def rest(context: Context, step: Rest) -> None:
    creature = context.creature
    if creature.is_dying:
        raise Refusal("F4", "refused_rest_while_dying")
    before = creature.copy()
    wake(context)
    if step.short:
        return
    heals = creature.options.long_rest_heals
    gained = creature.regain_hp(creature.max_hp) if heals else 0
    creature.temp_hp, creature.failures, creature.prone = 0, 0, False
    creature.exhaustion = max(0, creature.exhaustion - step.days)
    if needs_rest(before) or before.temp_hp or before.prone:
        context.tell("F4", "long_rested", count=step.days, hp=f"{gained:+}")
    if creature.exhaustion < before.exhaustion:
        context.note("F4", "exhaustion_eased", exhaustion=creature.exhaustion)
    if creature.hp < creature.max_hp:
        context.note("F4", "rest_gives_no_hp")
