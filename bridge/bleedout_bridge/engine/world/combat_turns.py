"""Works out the turns that running combats owe their creatures: one each in every round.

Turns are counted in halves, so a count is odd while a turn is under way, and never goes down.
The tracker is followed by who has the turn, so a change of order ends and repeats nothing. A
creature whose place the tracker never crosses has its turn as the round ends.

Combats that run at the same time share their rounds: the one furthest ahead sets the count, and
another owes a round only to those who have not had it.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bleedout_bridge.protocol.steps import CombatPosition
from bleedout_rules.core import Model

Order = tuple[str | None, ...]


class CombatMark(Model):
    round: int
    furthest_round: int
    half_turns: dict[str, int]
    """What each of its creatures has had, counted from the start of its first round."""
    rounds_behind: int = 0
    """How many more rounds another running combat has counted."""
    order: Order = ()
    turn: int | None = None
    """As last reported."""
    current: int | None = None
    """The place in `order` of the combatant whose turn is under way."""

    def before_its_start(self) -> "CombatMark":
        return self.but(rounds_behind=0, order=(), turn=None, current=None)


@dataclass(frozen=True)
class CountedTurns:
    combats: dict[str, CombatMark]
    half_turns: dict[str, range]
    """Owed to combatants."""
    rounds: int
    """Owed to those in no combat."""
    leavers: dict[str, int]
    """What those who left a combat have had of the present round."""
    leavers_owed: dict[str, range]
    """In place of `rounds`, for those who left in the middle of the first of them."""


class TrackerMove(NamedTuple):
    """Places in the reported order, where -1 is the top of the round."""

    since: int
    to: int
    starts_turn: bool = True
    """False if the same combatant still has the turn."""


class TurnCounter:
    """Reads one report, counting from the start of the round that the leading combat was in."""

    def __init__(self, running: Mapping[str, CombatMark], leavers: Mapping[str, int]) -> None:
        self._marks = dict(running)
        least_behind = min((mark.rounds_behind for mark in running.values()), default=0)
        self._origins = {
            name: 2 * (1 - mark.furthest_round - mark.rounds_behind + least_behind)
            for name, mark in running.items()
        }
        """Where each combat's first round starts."""
        self._had = dict(leavers) if running else {}
        self._due: dict[str, int] = {}
        for name, mark in running.items():
            for who, count in mark.half_turns.items():
                # A combat that has since ended may have taken it past the present round.
                had = min(self._origins[name] + count, 2 - count % 2)
                self._had[who] = max(had, self._had.get(who, had))

    def follow(self, position: CombatPosition, *, past: bool) -> None:
        """A `past` position counts only if it is later than the combat's mark."""
        known = self._marks.get(position.id)
        move = _tracker_move(known, position)
        if past and known and (position.round, move.to) <= (known.round, move.since):
            return
        origin = self._origins.setdefault(position.id, 2 * (1 - position.round))
        reached = _half_turns_reached(position, move)
        for who, count in reached.items():
            if known:
                round_start = origin + 2 * (known.furthest_round - 1)
                self._had[who] = max(round_start, self._had.get(who, round_start))
            elif self._had.get(who) != 1:
                # A new fight gives a new turn. One met in mid-fight owes nothing for its past.
                self._had[who] = 0 if position.round == 1 else origin + count
            self._due[who] = max(origin + count, self._due.get(who, origin))
        self._marks[position.id] = CombatMark(
            round=position.round,
            furthest_round=max(position.round, known.furthest_round if known else 1),
            half_turns=reached,
            order=tuple(position.order),
            turn=position.turn,
            current=None if move.to < 0 else move.to,
        )

    def finish(self) -> CountedTurns:
        origins, had = self._origins, self._had
        ahead = {name: origins[name] // 2 + m.furthest_round - 1 for name, m in self._marks.items()}
        rounds = max(ahead.values(), default=0)
        owed = {who: range(had[who], due) for who, due in self._due.items() if due > had[who]}
        had = had | {who: half_turns.stop for who, half_turns in owed.items()}
        combats = {
            name: mark.but(
                half_turns={who: had[who] - origins[name] for who in mark.half_turns},
                rounds_behind=rounds - ahead[name],
            )
            for name, mark in self._marks.items()
        }
        combatants = {who for mark in combats.values() for who in mark.half_turns}
        leavers = {who: count for who, count in had.items() if count > 0 and who not in combatants}
        if not rounds:
            return CountedTurns(combats, owed, rounds, leavers=leavers, leavers_owed={})
        the_rest = {who: range(count, 2 * rounds) for who, count in leavers.items()}
        return CountedTurns(combats, owed, rounds, leavers={}, leavers_owed=the_rest)


def _tracker_move(known: CombatMark | None, position: CombatPosition) -> TrackerMove:
    turn = -1 if position.turn is None else position.turn
    if known is None or known.current is None or known.round != position.round:
        return TrackerMove(-1, turn)
    places = _new_places(known.order, tuple(position.order))[known.current :]
    since = next((place for place in places if place is not None), None)
    if since is None:
        return TrackerMove(len(position.order), turn)
    # Foundry may sort the order before it corrects the turn's index, so the same index is no move.
    to = since if position.turn == known.turn else turn
    return TrackerMove(since, to, starts_turn=places[0] != to)


def _new_places(old: Order, new: Order) -> Sequence[int | None]:
    """Where each combatant of the old order now is, or None if it has left."""
    if old == new:
        return range(len(old))
    places = {combatant: place for place, combatant in enumerate(_combatants(new))}
    return [places.get(combatant) for combatant in _combatants(old)]


def _combatants(order: Order) -> list[tuple[str | None, int]]:
    """Numbers them, since several can share a creature or have none."""
    numbers = {who: itertools.count() for who in order}
    return [(who, next(numbers[who])) for who in order]


def _half_turns_reached(position: CombatPosition, move: TrackerMove) -> dict[str, int]:
    """The least that each creature must have had after this move."""
    round_start = 2 * (position.round - 1)
    reached = dict.fromkeys(position.order, round_start)
    if move.starts_turn and 0 <= move.to < len(position.order):
        reached[position.order[move.to]] += 1
    reached |= dict.fromkeys(position.order[max(move.since, 0) : max(move.to, 0)], round_start + 2)
    return {who: count for who, count in reached.items() if who is not None}
