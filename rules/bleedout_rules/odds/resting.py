"""The chance of resting back to full health, and how long it takes."""

from collections.abc import Iterator
from math import fsum
from typing import Any

from bleedout_rules.core import Healer, Ruleset, Step, limits
from bleedout_rules.core.context import CreatureT
from bleedout_rules.core.forecast import Recovery
from bleedout_rules.core.injuries.healing import days_counted, heals_with_rest

from .branching import Explorer
from .course import Course, Hop, state_key


class RestCourse(Course[CreatureT]):
    longest = limits.DAYS

    def __init__(self, explorer: Explorer[CreatureT], day: Step) -> None:
        super().__init__(explorer)
        self._day = day

    def verdict(self, creature: CreatureT) -> bool | None:
        ruleset = self.explorer.ruleset
        if creature.dead or ruleset.is_at_risk(creature):
            return False
        return None if ruleset.needs_rest(creature) else True

    def hops(self, creature: CreatureT) -> Iterator[Hop[CreatureT]]:
        outcomes = list(self.explorer.outcomes(creature, self._day))
        if all(state_key(after) == state_key(creature) for _, after in outcomes):
            yield 1.0, limits.DAYS, creature
        else:
            yield from ((chance, 1, after) for chance, after in outcomes)


def recovery(
    ruleset: Ruleset[Any],
    creature: Any,
    activity: str,
    carer: Healer | None,
    **choices: object,
) -> Recovery:
    """Day after day on one plan, for ten years at most. Raises InvalidInput past the limits."""
    day = ruleset.rest_step(1, activity, carer, 0, 0, **ruleset.plan_choices(choices))
    assert day is not None
    timed = {injury.name: injury.days for injury in creature.injuries if injury.days}
    if timed and not (heals_with_rest(ruleset, creature) and days_counted(ruleset, day)):
        return Recovery(chance=0.0, days=None, injuries=dict.fromkeys(timed))
    endings = RestCourse(Explorer(ruleset), day).endings(creature)
    if not endings.chance:
        return Recovery(chance=0.0, days=None, injuries=timed)
    # Injuries heal on a known day, so they are no part of the course.
    longest = max(timed.values(), default=0)
    days = fsum(max(day, longest) * chance for day, chance in endings.good.items())
    return Recovery(chance=endings.chance, days=days / endings.chance, injuries=timed)
