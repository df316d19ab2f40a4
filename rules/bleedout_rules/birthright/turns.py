"""What happens as a creature's turns pass."""

from bleedout_rules.core import Advance, Step

from . import critical_wounds, dying, exertion, serious_wounds, tending, trauma
from .context import Context
from .creature import Creature
from .wound_level import Wound, bleeding_wound


def rounds_to_next_change(creature: Creature) -> int | None:
    """The first round in which anything happens beyond counting, or None if nothing ever will."""
    if creature.stagger or creature.stun or creature.winded or creature.tried_to_act:
        return 1
    due = [creature.knocked_out_turns, creature.dying_turns]
    match bleeding_wound(creature):
        case Wound.SERIOUS:
            due += [serious_wounds.turns_to_save(creature), tending.turns_of_care_left(creature)]
        case Wound.CRITICAL:
            due += [
                critical_wounds.turns_to_save(creature),
                critical_wounds.turns_to_stable(creature),
            ]
    return min(filter(None, due), default=None)


def start_turn(context: Context, _: Step) -> None:
    _start_turns(context, 1)


def end_turn(context: Context, _: Step) -> None:
    trauma.end_turn(context)


def advance(context: Context, step: Advance) -> None:
    left = step.rounds
    while left and (due := rounds_to_next_change(context.creature)):
        serious_wounds.limit_stalemate(context.creature, left)
        rounds = min(left, due)
        _start_turns(context, rounds)
        trauma.end_turn(context)
        left -= rounds


def _start_turns(context: Context, turns: int) -> None:
    """Counts several turns at once. Nothing may fall due before the last of them."""
    creature = context.creature
    trauma.start_turn(creature)
    exertion.start_turns(context, turns)
    bleeding = bleeding_wound(creature)
    if creature.dying_turns:
        dying.start_turns(context, turns)
    elif bleeding is Wound.CRITICAL:
        critical_wounds.start_turns(context, turns)
    elif bleeding is Wound.SERIOUS:
        serious_wounds.start_turns(context, turns)
