"""B13: first aid."""

from typing import Annotated, NamedTuple

from bleedout_rules.core import Form, Refusal, Step
from bleedout_rules.core.limits import Bonus

from .context import Context
from .creature import Creature
from .missing_scores import why_no_medicine
from .wound_level import Wound, bleeding_wound, wound_level


class Work(NamedTuple):
    dc: int
    minutes: int


WORK = {
    Wound.MINOR: Work(dc=10, minutes=1),
    Wound.LIGHT: Work(dc=12, minutes=5),
    Wound.MODERATE: Work(dc=15, minutes=10),
    Wound.SERIOUS: Work(dc=18, minutes=30),
    Wound.CRITICAL: Work(dc=20, minutes=60),
}


class FirstAid(Step):
    heal: Annotated[Bonus, Form(prefill="bonus")]


def why_no_first_aid(creature: Creature) -> Refusal | None:
    if refusal := why_no_medicine(creature):
        return refusal
    if wound_level(creature) is Wound.UNHURT:
        return Refusal("B13", "refused_unhurt")
    if creature.dying_turns:
        return Refusal("B13", "refused_only_heal")
    if creature.treated:
        return Refusal("B13", "refused_already_treated")
    if bleeding_wound(creature):
        return Refusal("B13", "refused_aid_while_bleeding")
    return None


def first_aid(context: Context, step: FirstAid) -> None:
    creature = context.creature
    if refusal := why_no_first_aid(creature):
        raise refusal
    wound = wound_level(creature)
    check = context.heal_check("first_aid", WORK[wound].dc, step.heal)
    if not check.passed:
        context.note("B13", "first_aid_failed", check.roll)
        return
    creature.treated = True
    if wound is Wound.MINOR:
        creature.regain_hp(1)
    context.tell("B13", "patched_up" if wound is Wound.MINOR else "treated", check.roll)
