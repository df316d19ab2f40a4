"""N4: First Aid."""

from typing import Annotated

from bleedout_rules.core import Form, Refusal, Roll, Step
from bleedout_rules.core.events import Roller
from bleedout_rules.core.limits import Bonus, Score, SomePoints

from . import dice, states
from .context import Context
from .creature import Creature

STABILIZE_TARGET = 25
FIRST_AID_TARGET = 20


class Attempt(Step):
    skill: Annotated[Bonus, Form(prefill="bonus")]
    by_self: bool = False


class StopBleeding(Attempt):
    rate: SomePoints | None = None


class FirstAid(Attempt):
    ranks: Annotated[Score, Form(prefill="ranks")] = 0


def bleeding_target(rate: int) -> int:
    return 15 + 3 * rate


def without_wound(bleeds: tuple[int, ...], rate: int) -> tuple[int, ...]:
    place = bleeds.index(rate)
    return bleeds[:place] + bleeds[place + 1 :]


def why_not_stop_bleeding(creature: Creature, rate: int | None) -> Refusal | None:
    if not creature.bleeds:
        return Refusal("N4", "refused_no_open_wound")
    if rate is not None and rate not in creature.bleeds:
        rates = ", ".join(map(str, creature.bleeds))
        return Refusal("N4", "refused_no_such_wound", rate=rate, rates=rates)
    return None


def stop_bleeding(context: Context, step: StopBleeding) -> None:
    creature = context.creature
    if refusal := _why_not_by_self(creature, step) or why_not_stop_bleeding(creature, step.rate):
        raise refusal
    rate = step.rate or creature.bleeds[0]
    roll = _roll(context, step, bleeding_target(rate))
    if roll.passed:
        creature.bleeds = without_wound(creature.bleeds, rate)
    _report(context, "wound_closed" if roll.passed else "wound_still_open", roll, rate=rate)


def why_not_stabilize(creature: Creature) -> Refusal | None:
    if creature.hp > 0:
        return Refusal("N4", "refused_above_zero")
    if creature.is_stable:
        return Refusal("N4", "refused_already_stable")
    return None


def stabilize(context: Context, step: Attempt) -> None:
    creature = context.creature
    if refusal := _why_not_by_self(creature, step) or why_not_stabilize(creature):
        raise refusal
    roll = _roll(context, step, STABILIZE_TARGET)
    creature.stable = bool(roll.passed)
    _report(context, "stabilised" if roll.passed else "not_stabilised", roll)


def why_no_first_aid(creature: Creature) -> Refusal | None:
    if creature.hp == creature.max_hp:
        return Refusal("N4", "refused_unhurt")
    if creature.banked_ranks is not None:
        return Refusal("N4", "refused_already_dressed")
    return None


def first_aid(context: Context, step: FirstAid) -> None:
    creature = context.creature
    if refusal := _why_not_by_self(creature, step) or why_no_first_aid(creature):
        raise refusal
    roll = _roll(context, step, FIRST_AID_TARGET)
    if roll.passed:
        creature.banked_ranks = step.ranks
    _report(
        context, "wounds_dressed" if roll.passed else "first_aid_failed", roll, count=step.ranks
    )


def _why_not_by_self(creature: Creature, step: Attempt) -> Refusal | None:
    if step.by_self and states.is_unconscious(creature):
        return Refusal("N4", "refused_self_unconscious")
    if step.by_self and states.is_helpless(creature) and step.do != "stabilize":
        return Refusal("N4", "refused_self_helpless")
    return None


def _roll(context: Context, step: Attempt, target: int) -> Roll:
    by: Roller = "creature" if step.by_self else "healer"
    return context.dice.roll(dice.NovusRoll(step.do, "2d10", step.skill, "first_aid", target, by))


def _report(context: Context, kind: str, roll: Roll, **facts: int) -> None:
    context.tell("N4", kind, roll, **facts)
    if dice.is_nova(roll.faces):
        context.note("N1", "nova_roll")
    if boons := dice.boon_points(roll):
        context.note("N1", "boon_points", count=boons)
