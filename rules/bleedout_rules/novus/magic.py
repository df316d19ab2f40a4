"""N4 and N5 at the table: stabilising items and regeneration."""

from bleedout_rules.core import Magic, Step

from .context import Context
from .creature import Creature
from .first_aid import why_not_stabilize


def stabilize_unrolled(context: Context, _: Step) -> None:
    if refusal := why_not_stabilize(context.creature):
        raise refusal
    context.creature.stable = True
    context.tell("N4", "stabilised")


class NovusMagic(Magic[Creature]):
    stabilising = "stabilize_unrolled"
    rule = "N5"
