"""What each choice is worth to one creature."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

from bleedout_rules.core import Healer, Ruleset
from bleedout_rules.core.forecast import Choice, Odds

from .choices import Helper
from .course import Endings
from .prognosis import ALWAYS, Prognoses, Prognosis, Shifts
from .ward import Ward

CURVE_INTERVALS = 30
SHORTEST_CURVE_ROUNDS = 10
TOO_SMALL_TO_DRAW = 0.0005


def compare(ruleset: Ruleset[Any], creature: Any, healers: Mapping[str, Healer]) -> Odds:
    """Alone, with each healer for as long as it takes, and with each spell that is strong enough.

    It is its own healer only where the rules allow. One that is not at risk has only the first
    choice. Raises InvalidInput past the limits on work.
    """
    prognosis = Prognoses(ruleset).of(creature)
    helpers = {who: (Helper(skill, who == creature.who), ALWAYS) for who, skill in healers.items()}
    return _odds(prognosis, prognosis.as_it_is().chance, helpers)


def compare_in_ward(ward: Ward, who: str, healers: Iterable[str]) -> Odds:
    """Like `compare`, but it may have to wait its turn, and healers may be stunned or fall."""
    prognosis: Prognosis = ward.prognosis(who)
    helpers = {}
    for healer in healers if prognosis.ruleset.is_at_risk(prognosis.creature) else ():
        # A healer who is sent to this patient takes it from any other, and leaves their own.
        lists = {other: [p for p in some if p != who] for other, some in ward.lists.items()}
        shifts = ALWAYS if healer == who else ward.shifts(healer, lists)
        if any(start < end for (start, end), _ in shifts):
            helpers[healer] = ward.helper(healer, who), shifts
    return _odds(prognosis, ward.as_things_stand(who), helpers)


def _odds(
    prognosis: Prognosis, survives: float, helpers: Mapping[str, tuple[Helper, Shifts]]
) -> Odds:
    ruleset, creature = prognosis.ruleset, prognosis.creature
    rows: list[tuple[Endings, dict[str, Any]]] = [(prognosis.endings(None), {"kind": "alone"})]
    if ruleset.is_at_risk(creature):
        for who, (helper, shifts) in helpers.items():
            if not helper.by_self or ruleset.treatment(creature, *helper):
                rows.append((prognosis.endings(helper, shifts), {"kind": "healer", "healer": who}))
        for name, step, rounds, endings in prognosis.choices.spells(creature):
            cast = step.model_dump(exclude_unset=True)
            rows.append((endings, {"kind": "cure", "spell": name, "step": cast, "rounds": rounds}))
    times = _curve_times([endings for endings, _ in rows])
    choices = [
        Choice(**what, survives=endings.chance, curve=_curve(endings, times, ruleset.round_seconds))
        for endings, what in rows
    ]
    return Odds(survives=survives, choices=choices)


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


def _curve(endings: Endings, times: range, round_seconds: int) -> list[tuple[int, float]]:
    deaths = sorted(endings.bad.items())
    alive, points = endings.chance, []
    for now in reversed(times):
        while deaths and deaths[-1][0] > now:
            alive += deaths.pop()[1]
        points.append((now * round_seconds, min(1.0, alive)))
    return points[::-1]
