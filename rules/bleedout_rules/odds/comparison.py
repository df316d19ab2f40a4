"""What each choice is worth to one creature."""

from collections.abc import Mapping
from functools import cache
from math import ceil, fsum
from typing import Any, Literal, NamedTuple

from bleedout_rules.forecast import Choice, Odds
from bleedout_rules.odds.birthright import BirthrightChoices
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.odds.course import Endings
from bleedout_rules.odds.novus import NovusChoices
from bleedout_rules.ruleset import Ruleset
from bleedout_rules.rulesets import RULEBOOKS
from bleedout_rules.status import Healer

CHOICES: dict[str, type[BirthrightChoices] | type[NovusChoices]] = {
    "birthright": BirthrightChoices,
    "novus": NovusChoices,
}
CURVE_INTERVALS = 30
SHORTEST_CURVE_ROUNDS = 10
TOO_SMALL_TO_DRAW = 0.0005


class Row(NamedTuple):
    kind: Literal["alone", "healer", "cure"]
    endings: Endings
    healer: str | None = None
    spell: str | None = None


def compare(ruleset: Ruleset[Any], creature: Any, healers: Mapping[str, Healer]) -> Odds:
    """Alone, with each healer but itself, and with each cure spell that is strong enough.

    One that is not at risk has only the first. Raises InvalidInput past the limits on work.
    """
    rulebook = RULEBOOKS[ruleset.name]
    choices = CHOICES[ruleset.name](Explorer(rulebook), creature)
    with_bonus = cache(lambda bonus: choices.in_the_care_of(Healer(bonus=bonus)))
    rows = [Row("alone", choices.in_the_care_of(None))]
    if rulebook.is_at_risk(creature):
        rows += [
            Row("healer", with_bonus(healer.bonus), healer=who)
            for who, healer in healers.items()
            if who != creature.who
        ]
        rows += [Row("cure", endings, spell=spell) for spell, endings in choices.cures()]
    times = _curve_times([row.endings for row in rows])
    return Odds(
        survives=choices.as_it_is().chance,
        choices=[
            Choice(
                kind=row.kind,
                healer=row.healer,
                spell=row.spell,
                survives=row.endings.chance,
                curve=[(time * ruleset.round_seconds, _alive(row.endings, time)) for time in times],
            )
            for row in rows
        ],
    )


def _curve_times(every: list[Endings]) -> range:
    """The same rounds for every curve, up to where the last of them has flattened."""
    last = max(SHORTEST_CURVE_ROUNDS, *map(_last_visible_death, every))
    interval = ceil(last / CURVE_INTERVALS)
    return range(0, last + interval, interval)


def _last_visible_death(endings: Endings) -> int:
    later = 0.0
    for time in sorted(endings.bad, reverse=True):
        later += endings.bad[time]
        if later > TOO_SMALL_TO_DRAW:
            return time
    return 0


def _alive(endings: Endings, now: int) -> float:
    yet_to_die = fsum(chance for time, chance in endings.bad.items() if time > now)
    return min(1.0, endings.chance + yet_to_die)
