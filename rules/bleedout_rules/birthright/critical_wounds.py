"""B9: critical wounds, the survival roll and the five minutes that decide."""

from bleedout_rules.core import Refusal, Step

from . import dying
from .context import Context
from .creature import Creature
from .wound_level import Wound, wound_level

DC = 20
TURNS_TO_STABLE = 50
TURNS_BETWEEN_DELAYED_SAVES = 10


def survival_dc(creature: Creature) -> int:
    return 10 + creature.lethal


def survival_roll(context: Context) -> None:
    creature = context.creature
    if creature.dying_turns:
        return
    margin = creature.options.stabilize_margin
    save = context.save("survival", survival_dc(creature), margin=margin, healer=creature.tender)
    if save.by_margin:
        creature.delay_turns = TURNS_BETWEEN_DELAYED_SAVES
        context.note("B9", "death_delayed", save.roll)
    elif save.passed:
        context.note("B9", "survived", save.roll)
    else:
        dying.begin(context, "B9", "survival_failed", save.roll)


def turns_to_save(creature: Creature) -> int:
    return creature.delay_turns or 1


def turns_to_stable(creature: Creature) -> int:
    return TURNS_TO_STABLE - creature.critical_turns


def start_turns(context: Context, turns: int) -> None:
    creature = context.creature
    creature.critical_turns += turns
    if turns < turns_to_save(creature):
        creature.delay_turns -= turns
    else:
        if creature.delay_turns:
            creature.delay_turns = TURNS_BETWEEN_DELAYED_SAVES
        _save_or_worsen(context)
    if not turns_to_stable(creature) and not creature.dying_turns:
        creature.stable = True
        context.tell("B9", "pulled_through")


def _save_or_worsen(context: Context) -> None:
    creature = context.creature
    save = context.save("critical_bleeding", DC, healer=creature.tender)
    if save.passed:
        context.note("B9", "bleeding_held", save.roll)
        return
    # Unlike other lethal damage, this point neither restarts the five minutes nor ends a delay.
    creature.lethal += 1
    creature.treated = False
    context.tell("B9", "bled_lethal", save.roll, lethal=creature.lethal)
    survival_roll(context)


def why_not_disturb(creature: Creature) -> Refusal | None:
    if wound_level(creature) is Wound.CRITICAL and creature.stable and not creature.treated:
        return None
    return Refusal("B9", "refused_not_disturbable")


def disturb(context: Context, _: Step) -> None:
    if refusal := why_not_disturb(context.creature):
        raise refusal
    context.creature.stable = False
    context.tell("B9", "disturbed")
