"""How deadly the rules are to one creature: the blow that puts it down, and its chances then."""

from bisect import bisect_left
from collections.abc import Iterable
from math import fsum
from typing import Any

from bleedout_rules.core import Step, limits
from bleedout_rules.core.forecast import Deadliness

from .choices import Helper
from .prognosis import Prognoses, Prognosis


def deadliness(prognoses: Prognoses, creature: Any, party: Iterable[Any]) -> Deadliness:
    """Its healer is whoever else in the party has the best bonus.

    The chances include the blow's own dice. Raises InvalidInput past the limits on work.
    """
    ruleset, prognosis = prognoses.ruleset, prognoses.of(creature)
    prognosis.explorer.renew()
    others = (each for each in party if each.who != creature.who)
    skills = {each.who: skill for each in others if (skill := ruleset.skill(each))}
    healer = max(skills, key=lambda who: skills[who].bonus, default=None)
    blow = _downing_blow(prognosis)
    if blow is None:
        return Deadliness(blow=None, alone=1, healer=healer, with_healer=1 if healer else None)
    outcomes = list(prognosis.explorer.outcomes(creature, _damage(prognosis, blow)))

    def survives(helper: Helper | None) -> float:
        course, handed_to = prognosis.choices.course(helper), prognosis.choices.handed_to
        chances = [
            (chance, 0 if after.dead else course.endings(handed_to(after, helper)).chance)
            for chance, after in outcomes
        ]
        # Dividing by their sum keeps a certainty at exactly 1.
        return fsum(chance * later for chance, later in chances) / fsum(c for c, _ in chances)

    with_healer = survives(Helper(skills[healer])) if healer else None
    return Deadliness(blow=blow, alone=survives(None), healer=healer, with_healer=with_healer)


def _downing_blow(prognosis: Prognosis) -> int | None:
    """The least damage that leaves it at risk or dead, however the dice fall."""

    def puts_down(amount: int) -> bool:
        outcomes = prognosis.explorer.outcomes(prognosis.creature, _damage(prognosis, amount))
        return all(after.dead or prognosis.ruleset.is_at_risk(after) for _, after in outcomes)

    too_little, enough = 0, 1
    while not puts_down(enough):
        if enough == limits.POINTS:
            return None
        too_little, enough = enough, min(2 * enough, limits.POINTS)
    return bisect_left(range(enough), True, lo=too_little + 1, key=puts_down)


def _damage(prognosis: Prognosis, amount: int) -> Step:
    return prognosis.ruleset.parse_step({"do": "damage", "amount": amount})
