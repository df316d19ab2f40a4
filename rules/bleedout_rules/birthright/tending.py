"""B12: tending. The saves that a healer takes over are in B8 and B9."""

from typing import Annotated

from bleedout_rules.core import Form, Step
from bleedout_rules.core.limits import Bonus

from .context import Context
from .creature import Creature

TURNS_OF_CARE = 10


class Tend(Step):
    heal: Annotated[Bonus | None, Form(prefill="bonus")]


def tend(context: Context, step: Tend) -> None:
    creature = context.creature
    if step.heal is not None:
        context.note("B12", "tending_began", bonus=f"{step.heal:+}")
    elif creature.tender is not None:
        context.note("B12", "tending_ended")
    creature.tender = step.heal
    creature.tended_turns = 0


def turns_of_care_left(creature: Creature) -> int:
    """0 if nobody is tending it, or if the minute is already given."""
    return 0 if creature.tender is None else TURNS_OF_CARE - creature.tended_turns


def count_care(context: Context, turns: int) -> None:
    creature = context.creature
    if creature.tender is None or not turns_of_care_left(creature):
        return
    creature.tended_turns += turns
    if not turns_of_care_left(creature):
        creature.kept_care = best_care(creature.kept_care, creature.tender)
        context.note("B12", "care_given")


def best_care(*bonuses: int | None) -> int | None:
    return max((bonus for bonus in bonuses if bonus is not None), default=None)
