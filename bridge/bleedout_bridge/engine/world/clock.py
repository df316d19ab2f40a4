"""Works out the turns and rounds owed, from where combats and world time are reported to stand.

It remembers the furthest point reached, so a repeat, a rewind or a new order owes nothing twice.
"""

from dataclasses import dataclass, field
from math import ceil

from pydantic import FiniteFloat

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.steps import ClockStep
from bleedout_rules.core import Model

from .combat_turns import CombatMark, TurnCounter


class Clock(Model):
    time: FiniteFloat | None = None
    """World time as last reported."""
    accounted: FiniteFloat = 0
    """The world time up to which creatures have had their rounds."""
    calendar: FiniteFloat | None = None
    """Where the table has been asked to move world time."""
    combats: dict[str, CombatMark] = {}
    leavers: dict[str, int] = {}
    """The half-turns of the present round that each had before it left a running combat."""
    ended: tuple[str, ...] = ()
    rewound: dict[str, CombatMark] = {}
    """The latest combats to stop in their first round, as one does when it is rewound."""

    @property
    def combatants(self) -> list[str]:
        return list({who: None for mark in self.combats.values() for who in mark.half_turns})

    def moved_on(self, seconds: int) -> "Clock":
        """For time that creatures have had in triage or downtime, which Foundry must now add."""
        calendar = self.calendar
        if self.time is not None and seconds:
            calendar = (self.time if calendar is None else calendar) + seconds
        return self.but(calendar=calendar, accounted=self.accounted + seconds)


@dataclass
class Owed:
    half_turns: dict[str, range] = field(default_factory=dict)
    """An even one starts a turn and an odd one ends it."""
    combat_rounds: int = 0
    """For those who are in no combat and not in `half_turns`."""
    free_rounds: int = 0
    """From world time that no combat caused, for the same creatures."""
    seconds_back: int = 0
    """How far the GM has set world time back."""


def read_clock(clock: Clock, report: ClockStep, round_seconds: int) -> tuple[Clock, Owed]:
    positions = [at for at in report.combats if not (report.past and at.id in clock.ended)]
    reported = {position.id for position in positions}
    running = {name: m for name, m in clock.combats.items() if report.past or name in reported}
    running |= {name: mark for name, mark in clock.rewound.items() if name in reported}
    counter = TurnCounter(running, clock.leavers)
    for position in positions:
        counter.follow(position, past=report.past)
    turns = counter.finish()
    combats = turns.combats
    owed = Owed(half_turns=turns.half_turns, combat_rounds=turns.rounds)

    accounted = report.time if clock.time is None else clock.accounted
    for position in positions:
        if known := running.get(position.id):
            accounted += (combats[position.id].round - known.round) * position.round_seconds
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

    for who, rest in turns.leavers_owed.items():
        owed.half_turns[who] = range(rest.start, rest.stop + 2 * owed.free_rounds)

    stopped = {name: mark for name, mark in clock.combats.items() if name not in combats}
    rewound = {name: mark.before_its_start() for name, mark in stopped.items() if mark.round == 1}
    ended = [name for name in (*clock.ended, *stopped) if name not in combats]
    time = max(report.time, clock.time) if report.past and clock.time is not None else report.time
    return Clock(
        time=time,
        accounted=accounted,
        calendar=calendar,
        combats=dict(list(combats.items())[-limits.COMBATS :]),
        leavers=turns.leavers,
        ended=tuple(ended[-limits.COMBATS :]),
        rewound={name: m for name, m in (rewound or clock.rewound).items() if name not in combats},
    ), owed
