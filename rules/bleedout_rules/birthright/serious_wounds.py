"""B8: serious wounds bleed."""

from . import critical_wounds, pools, tending
from .context import PASS_BY_10, Context
from .creature import Creature

DC = 18
TURNS_BETWEEN_SAVES = 100


def turns_to_save(creature: Creature) -> int:
    return TURNS_BETWEEN_SAVES - creature.serious_turns


def start_turns(context: Context, turns: int) -> None:
    creature = context.creature
    creature.serious_turns += turns
    tending.count_care(context, turns)
    if turns_to_save(creature):
        return
    save = context.save("serious_bleeding", DC, margin=PASS_BY_10, healer=creature.kept_care)
    creature.serious_turns = creature.tended_turns = 0
    creature.kept_care = None
    if save.by_10:
        creature.stable = True
        context.tell("B8", "bleeding_stopped", save.roll)
    elif save.passed:
        context.note("B8", "bleeding_held", save.roll)
    else:
        loss = pools.lose_wp(creature, 1)
        context.tell("B8", "bled_wp", save.roll)
        if loss.lethal:
            critical_wounds.survival_roll(context)
