"""N5: stat damage and rest."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from bleedout_rules.core import Form, InvalidInput, Refusal, Step, limits
from bleedout_rules.core.model import OMIT_EMPTY
from bleedout_rules.core.rests import DAY_HOURS, Remedy

from . import states
from .context import Context
from .creature import Creature

HOURS_OF_SLEEP = 8
REMEDIES = {"stats_need_bed": Remedy(name="day_in_bed", activity="complete", hours=DAY_HOURS)}

LONG_NAMES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
"""The stats that a game system's sheet has too. The GM may have typed either name."""
MIRRORS = {
    f"stat_damage/{name}": f"{stat}_damage"
    for stat, long_name in LONG_NAMES.items()
    for name in (stat, long_name)
}

Stat = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=40),
    # Any name is accepted as a stat, but N2 reads "con", so its long name must become that.
    AfterValidator(lambda stat: "con" if stat == "constitution" else stat),
]


class StatDamage(Step):
    stat: Annotated[Stat, Form(value="Constitution")]
    amount: limits.SomePoints


class SetStatDamage(Step):
    """The points that someone has written on a game system's sheet."""

    on_the_dead = True

    stat_damage: Annotated[
        dict[Stat, limits.Points], Field(max_length=limits.DAMAGED_STATS), Form(hidden=True)
    ] = {}


class Rest(Step):
    hours: Annotated[int, Field(ge=0, le=limits.HOURS), Form(min=1)] = HOURS_OF_SLEEP
    bed: bool = False
    hours_slept: Annotated[int, Field(ge=0, le=limits.HOURS), OMIT_EMPTY, Form(hidden=True)] = 0
    """Nights that have given their hit points already, and are still part of the days in bed."""


def stat_damage(context: Context, step: StatDamage) -> None:
    damaged = dict(context.creature.stat_damage)
    _set_damage(context.creature, damaged | {step.stat: damaged.get(step.stat, 0) + step.amount})
    context.tell("N5", "stat_damaged", stat=step.stat, amount=step.amount)


def set_stat_damage(context: Context, step: SetStatDamage) -> None:
    for stat, points in step.stat_damage.items():
        damaged = dict(context.creature.stat_damage)
        names = [name for name in damaged if name in (stat, LONG_NAMES.get(stat))] or [stat]
        if more := points - sum(damaged.pop(name, 0) for name in names):
            _set_damage(context.creature, damaged | {names[0]: points})
            kind = "stat_damaged" if more > 0 else "stat_mended"
            context.tell("N5", kind, stat=names[0], amount=abs(more))


def _set_damage(creature: Creature, damaged: dict[str, int]) -> None:
    creature.stat_damage = tuple(sorted(each for each in damaged.items() if each[1]))
    if len(creature.stat_damage) > limits.DAMAGED_STATS:
        raise InvalidInput(
            f"A creature can have at most {limits.DAMAGED_STATS} damaged stats.", ("stat",)
        )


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
    days_in_bed = (step.hours + step.hours_slept) // DAY_HOURS if step.bed else 0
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
