"""B8: serious wounds bleed."""

from bleedout_rules.core import InvalidInput, RollRequest

from . import critical_wounds, pools, tending
from .context import Context, save_request
from .creature import Creature
from .wound_level import Wound, bleeding_wound

DC = 18
MOST_SAVES_IN_A_STALEMATE = 10_000


def turns_to_save(creature: Creature) -> int:
    """A save that a shorter `bleed_rounds` has made overdue comes at the next turn."""
    return max(1, creature.options.bleed_rounds - creature.serious_turns)


def is_stalemate(creature: Creature) -> bool:
    """Whether a count is starting whose save, like every later one, can only hold the bleeding.

    That takes the widest `stabilize_margin`, and a bonus with which a 1 exactly meets the DC.
    """
    if creature.serious_turns or bleeding_wound(creature) is not Wound.SERIOUS:
        return False
    save = _request(creature, creature.tender)
    return bool(save.passes(1)) and not save.reaches_margin(20)


def limit_stalemate(creature: Creature, rounds: int) -> None:
    """Raises InvalidInput. Any other wound stops rolling by itself, however long the step."""
    longest = MOST_SAVES_IN_A_STALEMATE * creature.options.bleed_rounds
    if rounds > longest and is_stalemate(creature):
        raise InvalidInput(
            "This wound can neither worsen nor close by itself, so its saves never end."
            f" Stabilise it, or pass at most {longest:,} rounds at a time."
        )


def start_turns(context: Context, turns: int) -> None:
    creature = context.creature
    is_due = turns == turns_to_save(creature)
    creature.serious_turns += turns
    tending.count_care(context, turns)
    if not is_due:
        return
    save = context.check(_request(creature, creature.kept_care))
    creature.serious_turns = creature.tended_turns = 0
    creature.kept_care = None
    if save.by_margin:
        creature.stable = True
        context.tell("B8", "bleeding_stopped", save.roll)
    elif save.passed:
        context.note("B8", "bleeding_held", save.roll)
    else:
        loss = pools.lose_wp(creature, 1)
        context.tell("B8", "bled_wp", save.roll)
        if loss.lethal:
            critical_wounds.survival_roll(context)


def _request(creature: Creature, healer: int | None) -> RollRequest:
    margin = creature.options.stabilize_margin
    return save_request(creature, "serious_bleeding", DC, margin=margin, healer=healer)
