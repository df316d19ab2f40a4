"""T4: help, healing and exertion, and T1's standing up."""

from typing import Annotated

from bleedout_rules.core import Form, Refusal, Step, limits

from . import states
from .context import Context
from .creature import Creature
from .rolls import heal_check


class Attempt(Step):
    skill: Annotated[limits.Bonus | None, Form(prefill="bonus")] = None
    """With none, it works with no check."""


class Restore(Step):
    amount: limits.SomePoints


def make_aided(creature: Creature) -> None:
    """For one below 0 hit points. If it was stable already, it keeps its count and its waking."""
    if states.is_below_zero(creature):
        creature.stable = creature.aided = True


def why_not_stabilize(creature: Creature) -> Refusal | None:
    if creature.hp >= 0:
        return Refusal("T4", "refused_not_below_zero")
    if not (states.is_dying(creature) or states.is_unaided(creature)):
        return Refusal("T4", "refused_already_aided")
    return None


def stabilize(context: Context, step: Attempt) -> None:
    creature = context.creature
    if refusal := why_not_stabilize(creature):
        raise refusal
    was_dying = states.is_dying(creature)
    check = None if step.skill is None else heal_check(context, "stabilize", step.skill)
    if check and not check.passed:
        context.note("T4", "not_stabilised" if was_dying else "not_aided", check)
        return
    make_aided(creature)
    context.tell("T4", "stabilised" if was_dying else "aided", check)


def stop_bleeding(context: Context, step: Attempt) -> None:
    creature = context.creature
    if not creature.bleed:
        raise Refusal("T4", "refused_no_bleed")
    check = None if step.skill is None else heal_check(context, "stop_bleeding", step.skill)
    if check and not check.passed:
        context.note("T4", "bleed_goes_on", check, rate=creature.bleed)
        return
    creature.bleed = 0
    context.tell("T4", "bleed_stopped", check)


def restore(context: Context, step: Restore) -> None:
    creature = context.creature
    was_dying, was_unaided = states.is_dying(creature), states.is_unaided(creature)
    if gained := creature.regain_hp(step.amount):
        make_aided(creature)
        context.tell("T4", "restored", count=gained)
    if creature.bleed:
        creature.bleed = 0
        context.tell("T4", "bleed_stopped")
    if creature.hp < 0 and (was_dying or was_unaided):
        context.note("T4", "stabilised" if was_dying else "aided")


def exert(context: Context, _: Step) -> None:
    creature = context.creature
    if refusal := states.why_not_act(creature, "T4"):
        raise refusal
    if states.is_disabled(creature):
        creature.lose_hp(1)
        context.tell("T4", "strained")


def why_not_stand(creature: Creature) -> Refusal | None:
    if not creature.has("prone", creature.prone):
        return Refusal("T1", "refused_not_prone")
    held = Refusal("GM", "refused_held_prone") if "prone" in creature.forced_on else None
    return states.why_not_act(creature, "T1") or held


def stand(context: Context, _: Step) -> None:
    if refusal := why_not_stand(context.creature):
        raise refusal
    context.creature.prone = False
    context.tell("T1", "stood_up")
