"""B7: acting while wounded, and being knocked out by it."""

from bleedout_rules.core import Refusal, Roll, Step

from . import critical_wounds, pools, trauma
from .context import FAIL_BY_10, Context
from .creature import Creature
from .wound_effects import conditions, effects, is_unconscious, is_under_timed_stun

EXERTION_DC = 15
PARTIAL_ACTION_DC = 18


def why_not_exert(creature: Creature) -> Refusal | None:
    if is_unconscious(creature):
        return Refusal("B7", "refused_unconscious")
    if is_under_timed_stun(creature):
        return Refusal("B7", "refused_stunned")
    return None


def exert(context: Context, _: Step) -> None:
    creature = context.creature
    if refusal := why_not_exert(creature):
        raise refusal
    exertion = effects(creature).exertion
    if exertion == "save":
        save = context.save("exertion", EXERTION_DC, margin=FAIL_BY_10)
        if save.passed:
            context.note("B7", "exertion_borne", save.roll)
        elif save.by_margin:
            _knock_out(context, "exertion_overwhelmed", save.roll)
        else:
            creature.winded = True
            context.tell("B7", "exertion_stunned", save.roll)
    elif exertion != "free":
        loss = pools.lose_wp(creature, 1)
        context.tell("B7", "wound_reopened")
        if loss.lethal:
            critical_wounds.survival_roll(context)
        elif exertion == "collapses":
            _knock_out(context, "collapsed")


def is_shaken_by_attacks(creature: Creature) -> bool:
    if not creature.options.attacked_is_strenuous:
        return False
    if effects(creature).exertion == "free" or creature.dying_turns:
        return False
    return conditions(creature).keys().isdisjoint(("stunned", "unconscious"))


def attacked(context: Context, _: Step) -> None:
    if not is_shaken_by_attacks(context.creature):
        return
    save = context.save("attacked", EXERTION_DC, margin=FAIL_BY_10)
    if save.passed:
        context.note("B7", "attack_borne", save.roll)
    elif save.by_margin:
        _knock_out(context, "attack_overwhelmed", save.roll)
    else:
        trauma.stun(context)
        context.tell("B7", "attack_stunned", save.roll)


def why_not_act(creature: Creature) -> Refusal | None:
    if refusal := why_not_exert(creature):
        return refusal
    if effects(creature).exertion != "collapses":
        return Refusal("B7", "refused_no_need_to_act")
    if creature.tried_to_act:
        return Refusal("B7", "refused_already_tried")
    return None


def act(context: Context, _: Step) -> None:
    creature = context.creature
    if refusal := why_not_act(creature):
        raise refusal
    save = context.save("partial_action", PARTIAL_ACTION_DC, margin=FAIL_BY_10)
    creature.tried_to_act = True
    creature.acting = save.passed
    if save.by_margin:
        _knock_out(context, "act_overwhelmed", save.roll)
    else:
        context.tell("B7", "act_won" if save.passed else "act_failed", save.roll)


def start_turns(context: Context, turns: int) -> None:
    creature = context.creature
    creature.tried_to_act = False
    if creature.acting:
        creature.acting = False
        context.tell("B7", "act_over")
    if creature.winded:
        creature.winded = False
        context.note("B7", "stun_passed")
    if creature.knocked_out_turns:
        creature.knocked_out_turns -= turns
        if not creature.knocked_out_turns:
            context.note("B6", "knockout_passed")


def _knock_out(context: Context, kind: str, save: Roll | None = None) -> None:
    rounds = context.roll("knockout", "2d6")
    context.creature.knocked_out_turns = rounds.total
    context.tell("B7", kind, save)
    context.note("B6", "knocked_out", rounds, count=rounds.total)
