"""Works out the turns and rounds owed, from where combats and world time are reported to stand.

Every mark is a high-water mark, so a repeat, a rewind or a new initiative order owes nothing twice.
A creature's place in a combat is counted in half-turns: odd while its turn is under way.
"""

from dataclasses import dataclass, field
from math import ceil

from pydantic import FiniteFloat

from bleedout_bridge import limits
from bleedout_bridge.protocol.clock import ClockStep, CombatPosition
from bleedout_rules.model import Model


class CombatMark(Model):
    round: int
    furthest_round: int
    half_turns: dict[str, int]


class Clock(Model):
    time: FiniteFloat | None = None
    """World time as last reported."""
    accounted: FiniteFloat = 0
    """The world time up to which creatures have had their rounds."""
    calendar: FiniteFloat | None = None
    """Where the table has been asked to move world time."""
    combats: dict[str, CombatMark] = {}
    ended: tuple[str, ...] = ()
    rewound: dict[str, CombatMark] = {}
    """The last to stop in a first round, as a combat does that is rewound to before its start."""

    @property
    def combatants(self) -> list[str]:
        return list({who: None for mark in self.combats.values() for who in mark.half_turns})

    def moved_on(self, seconds: int) -> "Clock":
        """After time that creatures have had already, and the table's calendar has yet to show."""
        calendar = self.calendar
        if self.time is not None and seconds:
            calendar = (self.time if calendar is None else calendar) + seconds
        return self.model_copy(update={"calendar": calendar, "accounted": self.accounted + seconds})


@dataclass
class Owed:
    half_turns: dict[str, range] = field(default_factory=dict)
    """For each combatant; an even one starts a turn and an odd one ends it."""
    combat_rounds: int = 0
    free_rounds: int = 0
    """From world time that no combat caused. Both kinds of round go to those in no combat."""
    seconds_back: int = 0
    """How far the GM has set world time back."""


def read_clock(clock: Clock, report: ClockStep, round_seconds: int) -> tuple[Clock, Owed]:
    owed = Owed()
    accounted = report.time if clock.time is None else clock.accounted
    positions = [at for at in report.combats if not (report.past and at.id in clock.ended)]
    combats = dict(clock.combats) if report.past else {}
    for position in positions:
        known = clock.combats.get(position.id) or clock.rewound.get(position.id)
        combats[position.id] = mark = _follow_combat(known, position, report.past, owed)
        if known:
            accounted += (mark.round - known.round) * position.round_seconds

    calendar = None if clock.calendar is None or report.time >= clock.calendar else clock.calendar
    if calendar is None:
        # A round's seconds and the round itself are reported apart, in no promised order.
        in_flight = max((position.round_seconds for position in positions), default=0)
        if report.time - accounted > in_flight:
            owed.free_rounds = int((report.time - accounted) // round_seconds)
            accounted += owed.free_rounds * round_seconds
        elif not report.past and accounted > report.time + in_flight:
            owed.seconds_back = ceil(accounted - report.time)
            accounted = report.time + in_flight

    stopped = {name: mark for name, mark in clock.combats.items() if name not in combats}
    rewound = {name: mark for name, mark in stopped.items() if mark.round == 1} or clock.rewound
    ended = [name for name in (*clock.ended, *stopped) if name not in combats]
    time = max(report.time, clock.time) if report.past and clock.time is not None else report.time
    return Clock(
        time=time,
        accounted=accounted,
        calendar=calendar,
        combats=dict(list(combats.items())[-limits.COMBATS :]),
        ended=tuple(ended[-limits.COMBATS :]),
        rewound={name: mark for name, mark in rewound.items() if name not in combats},
    ), owed


def _follow_combat(
    known: CombatMark | None, position: CombatPosition, past: bool, owed: Owed
) -> CombatMark:
    places = _places(position)
    if known is None:
        # A combat that is met in mid-fight owes nothing for the rounds before.
        start = dict.fromkeys(places, 0) if position.round == 1 else places
        known = CombatMark(round=position.round, furthest_round=position.round, half_turns=start)
    half_turns = dict(known.half_turns) if past else {}
    for who, place in places.items():
        had = known.half_turns.get(who)
        if had is None and past and position.round < known.furthest_round:
            continue
        half_turns[who] = max(place, had or 0)
        if had is not None and place > had:
            owed.half_turns[who] = range(had, place)
    owed.combat_rounds = max(owed.combat_rounds, position.round - known.furthest_round)
    return CombatMark(
        round=max(position.round, known.round) if past else position.round,
        furthest_round=max(position.round, known.furthest_round),
        half_turns=half_turns,
    )


def _places(position: CombatPosition) -> dict[str, int]:
    turn = -1 if position.turn is None else position.turn
    places: dict[str, int] = {}
    for index, who in enumerate(position.order):
        if who is not None:
            places.setdefault(who, 2 * (position.round - 1) + (index <= turn) + (index < turn))
    return places
