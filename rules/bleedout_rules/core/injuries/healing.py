"""What ends injuries with no word from the GM: days of rest (I4), and healing spells."""

from typing import TYPE_CHECKING, Any

from ..context import StepContext
from ..creature import BaseCreature
from ..happenings import Happening, Healed
from ..steps import Step

if TYPE_CHECKING:
    from ..ruleset import Ruleset


def spell_level_in(happening: Happening) -> int | None:
    return happening.cure.level if isinstance(happening, Healed) and happening.cure else None


def heals_with_rest(ruleset: "Ruleset[Any]", creature: BaseCreature) -> bool:
    has_days = any(injury.days for injury in creature.injuries)
    return has_days and not creature.dead and not ruleset.lacks_constitution(creature)


def days_counted(ruleset: "Ruleset[Any]", rest: Step) -> int:
    """For a rest that runs to its end."""
    if getattr(rest, "activity", None) == "active":
        return 0
    given: int | None = getattr(rest, "injury_days", None)
    return ruleset.days_of_rest(rest) if given is None else given


def after_rest(ruleset: "Ruleset[Any]", context: StepContext[Any], rest: Step) -> None:
    creature = context.creature
    if ruleset.lacks_constitution(creature) or (creature.dead and not context.stopped_on_day):
        return
    days = days_counted(ruleset, rest)
    days = min(days, context.stopped_on_day or days)
    timed = [injury for injury in creature.injuries if injury.days]
    if getattr(rest, "activity", None) == "active" and timed:
        context.note("I4", "injuries_need_rest")
    for injury in sorted(timed, key=lambda injury: injury.days) if days else ():
        if injury.days <= days:
            context.note("I4", "injury_healed", injury_name=injury.name, day=injury.days)
        else:
            context.note("I4", "injury_healing", injury_name=injury.name, count=injury.days - days)
    creature.injuries = tuple(
        injury.but(days=injury.days - days) if injury.days else injury
        for injury in creature.injuries
        if injury.days is None or injury.days > days
    )
