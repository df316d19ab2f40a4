"""N5: stat damage and rest."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from bleedout_rules.core import Form, InvalidInput, Refusal, Step, limits

from . import states
from .context import Context
from .creature import Creature

HOURS_OF_SLEEP = 8
HOURS_IN_A_DAY = 24

Stat = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=40),
    # Any name is accepted as a stat, but N2 reads "con", so its long name must become that.
    AfterValidator(lambda stat: "con" if stat == "constitution" else stat),
]


class StatDamage(Step):
    stat: Annotated[Stat, Form(value="Constitution")]
    amount: limits.SomePoints


class Rest(Step):
    hours: Annotated[int, Field(ge=0, le=limits.HOURS), Form(min=1)] = HOURS_OF_SLEEP
    bed: bool = False


def stat_damage(context: Context, step: StatDamage) -> None:
    damaged = dict(context.creature.stat_damage)
    damaged[step.stat] = damaged.get(step.stat, 0) + step.amount
    if len(damaged) > limits.DAMAGED_STATS:
        raise InvalidInput(
            f"A creature can have at most {limits.DAMAGED_STATS} damaged stats.", ("stat",)
        )
    context.creature.stat_damage = tuple(sorted(damaged.items()))
    context.tell("N5", "stat_damaged", stat=step.stat, amount=step.amount)


def needs_rest(creature: Creature) -> bool:
    return creature.hp < creature.max_hp or bool(creature.stat_damage)


def rest(context: Context, step: Rest) -> None:
    creature = context.creature
    if creature.bleed_rate:
        raise Refusal("N5", "refused_rest_with_open_wounds")
    if states.is_dying(creature):
        raise Refusal("N5", "refused_rest_while_dying")
    needed = needs_rest(creature)
    gained = 0
    if sleeps := step.hours // HOURS_OF_SLEEP:
        each = max(0, 5 + creature.sheet.con_bonus)
        gained = creature.regain_hp(sleeps * each + (creature.banked_ranks or 0))
        creature.banked_ranks = None
    days_in_bed = step.hours // HOURS_IN_A_DAY if step.bed else 0
    damaged = creature.stat_damage
    creature.stat_damage = tuple((s, n - days_in_bed) for s, n in damaged if n > days_in_bed)
    if needed:
        context.tell("N5", "rested_hours", seconds=step.hours * 3600, count=gained)
    if not gained and creature.hp < creature.max_hp:
        context.note("N5", "rest_too_frail" if sleeps else "rest_too_short")
    if damaged and not days_in_bed:
        context.note("N5", "stats_need_bed")
    for stat, points in damaged if days_in_bed else ():
        context.note("N5", "stat_mended", stat=stat, amount=min(points, days_in_bed))
