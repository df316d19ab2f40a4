"""How deadly the rules are to one creature: the blow that puts it down, and its chances then."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

from bleedout_rules.core import limits
from bleedout_rules.core.forecast import Deadliness

from .choices import Helper
from .prognosis import Prognoses, Prognosis


def deadliness(prognoses: Prognoses, creature: Any, party: Iterable[Any]) -> Deadliness:
    """Its healer is whoever else in the party has the best bonus, unless it does better by itself.

    The chances include the blow's own dice. Raises InvalidInput past the limits on work.
    """
    ruleset, prognosis = prognoses.ruleset, prognoses.of(creature)
    prognosis.explorer.renew()
    blow = _downing_blow(prognosis)
    outcomes = list(_outcomes(prognosis, blow)) if blow else [(1.0, creature)]

    def survives(helper: Helper | None) -> float:
        course, handed_to = prognosis.choices.course(helper), prognosis.choices.handed_to
        handed = (
            (chance, after if after.dead else handed_to(after, helper))
            for chance, after in outcomes
        )
        return course.endings_from_any(handed).chance

    skills = {each.who: skill for each in party if (skill := ruleset.skill(each))}
    own_skill, alone = skills.pop(creature.who, None), survives(None)
    healer = max(skills, key=lambda who: skills[who].bonus, default=None)
    helped = survives(Helper(skills[healer])) if healer else None
    if own_skill and any(ruleset.treatment(after, own_skill, True) for _, after in outcomes):
        by_itself = survives(Helper(own_skill, by_self=True))
        if by_itself > (helped or alone):
            healer, helped = creature.who, by_itself
    return Deadliness(blow=blow, alone=alone, healer=healer, with_healer=helped)


def _downing_blow(prognosis: Prognosis) -> int | None:
    """The least damage that leaves it at risk or dead, however the dice fall."""

    def puts_down(amount: int) -> bool:
        outcomes = _outcomes(prognosis, amount)
        return all(after.dead or prognosis.ruleset.is_at_risk(after) for _, after in outcomes)

    too_little, enough = 0, 1
    while not puts_down(enough):
        if enough == limits.POINTS:
            return None
        too_little, enough = enough, min(2 * enough, limits.POINTS)
    return bisect_left(range(enough), True, lo=too_little + 1, key=puts_down)


def _outcomes(prognosis: Prognosis, amount: int) -> Iterator[tuple[float, Any]]:
    blow = prognosis.ruleset.parse_step({"do": "damage", "amount": amount})
    return prognosis.explorer.outcomes(prognosis.creature, blow)
