"""T5: recovery, a day at a time."""

from bleedout_rules.core import Refusal, limits, steps
from bleedout_rules.core.manifest import Activity

from . import states
from .aid import make_aided
from .context import Context
from .creature import Creature
from .rolls import heal_check, recovery_roll


class Rest(steps.Rest):
    activity: Activity = "rest"
    carer: limits.Bonus | None = None


def rest(context: Context, step: Rest) -> None:
    creature = context.creature
    hp = creature.hp
    if not creature.has_constitution:
        if hp < creature.max_hp:
            context.note("T5", "rest_needs_constitution")
        return
    if states.is_at_risk(creature):
        raise Refusal("T5", _trouble(creature))
    if step.carer is not None and states.is_unaided(creature):
        make_aided(creature)
        context.tell("T5", "aided")
    for day in range(1, step.days + 1):
        if not states.is_unaided(creature) or _starts_to_recover(context, day):
            _regain_hp(context, step, day)
        if creature.dead:
            context.stopped_on_day = day
            return
        creature.prone = creature.prone and states.is_unconscious(creature)
        if creature.hp == creature.max_hp:
            break
    if hp < creature.max_hp:
        context.tell("T5", "rested_days", count=step.days, hp=f"{creature.hp - hp:+}")


def _trouble(creature: Creature) -> str:
    if creature.bleed:
        return "refused_rest_with_bleed"
    return "refused_rest_while_dying" if states.is_dying(creature) else "refused_rest_unaided"


def _starts_to_recover(context: Context, day: int) -> bool:
    roll = recovery_roll(context, "daily_recovery")
    if roll.passed:
        make_aided(context.creature)
    else:
        context.creature.hp -= 1
    context.tell("T5", "began_recovering" if roll.passed else "weakened_resting", roll, day=day)
    return bool(roll.passed)


def _regain_hp(context: Context, step: Rest, day: int) -> None:
    creature = context.creature
    if creature.hp == creature.max_hp:
        return
    gain = max(1, creature.sheet.level) * (2 if step.activity == "complete" else 1)
    if step.carer is not None:
        check = heal_check(context, "care", step.carer)
        gain *= 2 if check.passed else 1
        context.note("T5", "care_helped" if check.passed else "care_failed", check, day=day)
    creature.regain_hp(gain)
