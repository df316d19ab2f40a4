"""I3: the steps by which the GM gives, changes and ends injuries."""

from typing import Any, Self

from pydantic import model_validator

from .. import limits
from ..context import Refusal, StepContext
from ..events import Roll
from ..model import InvalidInput
from ..steps import Rule, Step
from .table import Days, Injury, InjuryDescription, InjuryEntry, InjuryName, named
from .taking import draw, own_copy

Context = StepContext[Any]


class OneInjury(Step):
    name: InjuryName


class WriteInjury(Step, Injury):
    replaces: InjuryName | None = None


class SwapInjury(OneInjury):
    to: InjuryName


class SetInjuryDays(OneInjury):
    days: Days | None
    """With none, it stays until it is mended."""


class Mend(Step):
    name: InjuryName | None = None
    level: limits.Points | None = None
    if_any: bool = False
    """Ending none is no refusal, as when a spell is cast for its hit points."""

    @model_validator(mode="after")
    def _names_one_way(self) -> Self:
        if (self.name is None) == (self.level is None):
            raise InvalidInput("mend needs either 'name' or 'level', and not both.")
        return self


def injure(context: Context, step: OneInjury) -> None:
    entry = _entry(context, step.name)
    _add(context, own_copy(entry, next(iter(entry.types), None)))


def write_injury(context: Context, step: WriteInjury) -> None:
    if step.replaces is None:
        _add(context, own_copy(step, step.type))
    else:
        _swap(context, _injury(context, step.replaces), step)


def reroll_injury(context: Context, step: OneInjury) -> None:
    old, rules = _injury(context, step.name), context.injury_rules
    weights = rules and rules.index.fitting(old.type, context.creature.injuries)
    if not (rules and weights):
        raise Refusal("I3", "refused_no_other_injury", injury_name=old.name)
    entry, roll = draw(context, rules, weights)
    _swap(context, old, entry, roll)


def swap_injury(context: Context, step: SwapInjury) -> None:
    _swap(context, _injury(context, step.name), _entry(context, step.to))


def set_injury_days(context: Context, step: SetInjuryDays) -> None:
    old = _injury(context, step.name)
    if step.days == old.days:
        return
    _replace(context, old, old.but(days=step.days))
    if step.days is None:
        context.note("I3", "injury_made_lasting", injury_name=old.name)
    else:
        context.note("I3", "injury_days_set", injury_name=old.name, count=step.days)


def mend(context: Context, step: Mend) -> None:
    creature = context.creature
    if step.level is None:
        ended = [_injury(context, step.name or "")]
    else:
        curable = (each for each in creature.injuries if each.cured_by is not None)
        ended = [each for each in curable if each.cured_by <= step.level]
        if not (ended or step.if_any):
            raise Refusal("I3", "refused_none_mended", level=step.level)
    names = [each.name for each in ended]
    creature.injuries = tuple(each for each in creature.injuries if each.name not in names)
    for name in names:
        context.note("I3", "injury_mended", injury_name=name)


def _entry(context: Context, name: str) -> InjuryEntry:
    if context.injury_rules is None:
        raise Refusal("I3", "refused_injuries_off")
    if entry := context.injury_rules.index.entry(name):
        return entry
    raise Refusal("I3", "refused_not_in_table", injury_name=name)


def _injury(context: Context, name: str) -> Injury:
    injuries: tuple[Injury, ...] = context.creature.injuries
    if injury := named(name, injuries):
        return injury
    raise Refusal("I3", "refused_no_such_injury", injury_name=name)


def _require_new(context: Context, name: str) -> None:
    if had := named(name, context.creature.injuries):
        raise Refusal("I3", "refused_has_injury", injury_name=had.name)


def _add(context: Context, injury: Injury) -> None:
    creature = context.creature
    _require_new(context, injury.name)
    if len(creature.injuries) >= limits.INJURIES:
        raise Refusal("I3", "injuries_full", count=limits.INJURIES)
    creature.injuries = (*creature.injuries, injury)
    context.note("I3", "injured", injury_name=injury.name)


def _swap(context: Context, old: Injury, new: InjuryDescription, roll: Roll | None = None) -> None:
    if not named(new.name, [old]):
        _require_new(context, new.name)
    _replace(context, old, own_copy(new, old.type))
    context.note("I3", "injury_replaced", roll, old_injury=old.name, injury_name=new.name)


def _replace(context: Context, old: Injury, new: Injury) -> None:
    """The new one is as old as the one whose place it takes."""
    creature = context.creature
    creature.injuries = tuple(new if each is old else each for each in creature.injuries)


INJURY_RULES = {
    "injure": Rule(OneInjury, injure, "injury"),
    "write_injury": Rule(WriteInjury, write_injury, "injury"),
    "reroll_injury": Rule(OneInjury, reroll_injury, "injury"),
    "swap_injury": Rule(SwapInjury, swap_injury, "injury"),
    "set_injury_days": Rule(SetInjuryDays, set_injury_days, "injury"),
    "mend": Rule(Mend, mend, "injury"),
}
