"""F3: the stable and the knocked out, and the healers who see to them."""

from typing import Annotated

from bleedout_rules.core import Form, Healer, Refusal, RollRequest, Step, Treatment, Urgency
from bleedout_rules.core.limits import Bonus

from .context import Context
from .creature import ROUNDS_IN_AN_HOUR, Creature

MEDICINE_DC = 10


class Stabilize(Step):
    skill: Annotated[Bonus | None, Form(prefill="bonus")] = None


def become_stable(context: Context) -> None:
    roll = context.dice.roll(RollRequest("hours_unconscious", "1d4"))
    make_stable(context.creature, roll.total)
    context.tell("F3", "stabilised", roll)


def make_stable(creature: Creature, hours: int) -> None:
    creature.wakes_in = hours * ROUNDS_IN_AN_HOUR
    creature.clear_saves()


def count_down(context: Context, turns: int) -> None:
    creature = context.creature
    if creature.wakes_in > turns:
        creature.wakes_in -= turns
    else:
        wake(context)


def wake(context: Context) -> None:
    """Does nothing for one that is neither stable nor knocked out."""
    creature = context.creature
    if creature.is_knocked_out:
        creature.wakes_in = 0
        context.tell("F3", "came_round")
    elif creature.wakes_in:
        creature.hp = 1
        context.tell("F3", "restored", count=1)


def needs_help(creature: Creature) -> bool:
    return creature.is_dying or creature.is_knocked_out


def stabilize(context: Context, step: Stabilize) -> None:
    creature = context.creature
    if not needs_help(creature):
        raise Refusal("F3", "refused_needs_no_medicine")
    if step.skill is not None:
        request = RollRequest("stabilize", "1d20", step.skill, "medicine", MEDICINE_DC, by="healer")
        check = context.dice.roll(request)
        context.note("F3", "medicine_worked" if check.passed else "medicine_failed", check)
        if not check.passed:
            return
    if creature.is_dying:
        become_stable(context)
    else:
        wake(context)


def can_work(creature: Creature, by_self: bool = False) -> bool:
    return not creature.dead and not creature.is_unconscious


def treatment(creature: Creature, healer: Healer, by_self: bool = False) -> Treatment | None:
    if by_self or not needs_help(creature):
        return None
    urgency = Urgency.NOW if creature.is_dying else Urgency.OUT_OF_DANGER
    return Treatment(Stabilize(do="stabilize", skill=healer.bonus), 1, urgency, public=True)
