"""The chance of resting back to full health, and how long it takes."""

from collections.abc import Iterator
from math import fsum
from typing import Any

from bleedout_rules.core import Healer, Ruleset, Step, limits
from bleedout_rules.core.context import CreatureT
from bleedout_rules.core.forecast import Recovery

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
    day = ruleset.rest_step(1, activity, carer, 0, **ruleset.plan_choices(choices))
    assert day is not None
    endings = RestCourse(Explorer(ruleset), day).endings(creature)
    if not endings.chance:
        return Recovery(chance=0.0, days=None)
    days = fsum(day * chance for day, chance in endings.good.items()) / endings.chance
    return Recovery(chance=endings.chance, days=days)
