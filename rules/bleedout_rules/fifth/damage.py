"""F1: damage, and going down."""

from typing import Annotated

from bleedout_rules.core import Form, Refusal, Step, steps

from .context import Context
from .creature import ROUNDS_IN_AN_HOUR, Creature
from .death_saves import add_failures
from .recovery import add_exhaustion


class Damage(steps.Damage):
    critical: bool = False
    knock_out: Annotated[bool, Form(in_hud=True)] = False


def damage(context: Context, step: Damage) -> None:
    creature = context.creature
    past_temp_hp = creature.spend_temp_hp(step.amount)
    kind = "damaged" if past_temp_hp else "damage_absorbed"
    if creature.hp == 0:
        context.note("F1", kind, amount=step.amount)
        _strike_while_down(context, step)
    elif past_temp_hp < creature.hp:
        creature.hp -= past_temp_hp
        context.tell("F1", kind, amount=step.amount)
    else:
        _bring_down(context, step, left_over=past_temp_hp - creature.hp)


def _bring_down(context: Context, step: Damage, left_over: int) -> None:
    creature = context.creature
    if step.knock_out:
        context.note("F1", "damaged", amount=step.amount)
        creature.hp, creature.wakes_in = 1, ROUNDS_IN_AN_HOUR
        context.tell("F1", "blow_pulled")
        return
    creature.hp = 0
    if left_over >= creature.max_hp and not creature.is_minion:
        context.note("F1", "damaged", amount=step.amount)
        _kill_outright(context)
        return
    context.tell("F1", "damaged", amount=step.amount)
    if creature.options.exhaustion_on_drop and not creature.dead:
        add_exhaustion(context, creature.options.exhaustion_on_drop)


def _strike_while_down(context: Context, step: Damage) -> None:
    creature = context.creature
    creature.wakes_in = 0
    if step.amount >= creature.max_hp:
        _kill_outright(context)
    else:
        add_failures(creature, 2 if step.critical else 1)
        kind = "critical_while_down" if step.critical else "struck_while_down"
        context.tell("F1", kind, failures=creature.failures)


def _kill_outright(context: Context) -> None:
    context.creature.dead = True
    context.tell("F1", "killed_outright")
    context.note("F1", "died")


def why_not_stand(creature: Creature) -> Refusal | None:
    if not creature.has("prone", creature.prone):
        return Refusal("F1", "refused_not_prone")
    if creature.is_unconscious:
        return Refusal("F1", "refused_stand_unconscious")
    return Refusal("F1", "refused_held_prone") if "prone" in creature.forced_on else None


def stand(context: Context, _: Step) -> None:
    if refusal := why_not_stand(context.creature):
        raise refusal
    context.creature.prone = False
    context.tell("F1", "stood_up")
