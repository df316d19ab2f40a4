"""The changes of one entry, kept apart from the world until they are on disk."""

import secrets
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.fields import Approval
from bleedout_bridge.protocol.replies import LandedBlow
from bleedout_rules.core import Event

from ..creature.injuries import USE_THE_TABLE, drawn_by
from ..creature.play import play
from ..creature.record import Move, Record
from ..creature.waiting import TIME_STEPS
from ..storage.injury_data import InjuryData
from ..storage.world_moves import SharedMove, WorldMove
from .budget import Budget
from .in_play import InPlay
from .state import WorldState


@dataclass(slots=True)
class CreatureChange:
    """One entry's part in one creature's timeline."""

    record: Record | None
    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    @property
    def in_play(self) -> Record | None:
        return self.record if self.record and self.record.profile.present else None


class SharedInEntry(NamedTuple):
    move: SharedMove
    place: int
    options: dict[str, Any]
    recipients: Collection[str]


class Draft:
    def __init__(
        self,
        seq: int,
        state: WorldState,
        before: InPlay,
        stored: Callable[[str], Record | None],
        injury_data: InjuryData,
    ) -> None:
        self.seq = seq
        self.first_state = self.state = state
        self.ruleset = before.ruleset
        """That of the creatures which it plays. For a change of ruleset, it is the new one."""
        self.records = before.records
        """Those in play, as they were before this entry."""
        self.changes: dict[str, CreatureChange] = {}
        self.steps: list[str] = []
        """The `do` of each step of the command, with a report as the steps that it led to."""
        self.events: list[Event] = []
        self.blows: list[LandedBlow] = []
        self.world_moves: list[WorldMove] = []
        self.injury_data = injury_data
        self.budget = Budget()
        self.seed = secrets.token_hex(8)
        self._before = before
        self._stored = stored
        self._patients = set(before.patients)
        self._shared: list[SharedInEntry] = []

    @cached_property
    def changed(self) -> dict[str, Record | None]:
        """For a finished draft: each record that differs, with None for one no longer in play."""
        after = ((who, change.in_play) for who, change in self.changes.items())
        return {who: record for who, record in after if _differ(record, self.records.get(who))}

    def record(self, who: str) -> Record | None:
        change = self.changes.get(who)
        return change.record if change else self._stored(who)

    def present(self, who: str) -> Record | None:
        """Its record, unless it is put away."""
        record = self.record(who)
        return record if record and record.profile.present else None

    def require(self, who: str) -> Record:
        record = self.present(who)
        if record is None:
            raise Rejected("unknown_creature", f'This world has no creature "{who}": add it first.')
        return record

    def in_play(self) -> Iterator[tuple[str, Record]]:
        """Oldest first."""
        changed = {who: change.in_play for who, change in self.changes.items()}
        return ((who, each) for who, each in {**self.records, **changed}.items() if each)

    def active(self) -> Iterator[tuple[str, Record]]:
        """Oldest first, those that time could change or that wait, and any changed here."""
        return self._among(self._before.active | self.changes.keys())

    def patients(self) -> Iterator[tuple[str, Record]]:
        """Oldest first, those that have a healer."""
        return self._among(self._patients) if self._patients else iter(())

    def held_rounds(self) -> dict[str, int]:
        concerned = self._among(self._before.held.keys() | self.changes.keys())
        return {who: record.held_rounds for who, record in concerned if record.held_rounds}

    def check_population(self) -> None:
        might_be_full = len(self.records) + len(self.changes) > limits.CREATURES
        if might_be_full and sum(1 for _ in self.in_play()) > limits.CREATURES:
            raise Rejected("limit", f"A world holds {limits.CREATURES:,} creatures at most.")

    def change_state(self, **changes: Any) -> None:
        """Only for the clock, which is never undone. Use `move_world` for the rest."""
        self.state = self.state.but(**changes)

    def move_world(self, move: WorldMove) -> None:
        self.world_moves.append(move)
        self.state = self.state.after(move, self.seq, self.ruleset.name)

    def share(self, move: SharedMove, recipients: Collection[str]) -> Callable[[str], Move]:
        """Records a shared move, and returns a function that makes one creature's copy of it.

        The caller plays it on `recipients`. Any other creature with a row in this entry gets an
        unplayed copy there, since a replay takes a row as all that the entry did to it.
        """
        place = len(self.world_moves)
        self.move_world(move)
        shared = SharedInEntry(move, place, self.state.options, set(recipients))
        self._shared.append(shared)
        for who, change in self.changes.items():
            self._add_copy(shared, who, change)
        return lambda who: move.own_copy(self.seq, place, self.record(who), shared.options)

    @property
    def gms_approval(self) -> Approval:
        """The approval that the GM's own action on a player character needs."""
        return "none" if self.state.settings.approval == "none" else "deaths"

    def change_of(self, who: str) -> CreatureChange:
        if who not in self.changes:
            self.changes[who] = CreatureChange(self._stored(who))
            for shared in self._shared:
                self._add_copy(shared, who, self.changes[who])
        return self.changes[who]

    def put(self, who: str, record: Record | None) -> None:
        change = self.change_of(who)
        change.record = record
        if record and record.attendance:
            self._patients.add(who)
        else:
            self._patients.discard(who)

    def note(self, event: Event) -> None:
        self.events.append(event)
        if event.who:
            self.change_of(event.who).events.append(event)

    def move(
        self, who: str, step: dict[str, Any], *, asks_player: bool = True, by_gm: bool = False
    ) -> Move:
        """The creature's next move, with the world's present settings."""
        record, settings = self.record(who), self.state.settings
        player = record is not None and record.profile.player
        approval = self.gms_approval if by_gm else settings.approval
        change = self.changes.get(who)
        return Move(
            key=f"{self.seq}.{len(change.moves) if change else 0}",
            step=step,
            seed=self.seed,
            player_rolls=player and asks_player and settings.rolls == "players",
            approval=approval if player else "none",
            injury_table=self.state.injury_table if step.get("do") in USE_THE_TABLE else None,
        )

    async def play_step(self, who: str, step: dict[str, Any], *, by_gm: bool = False) -> None:
        await self.play(who, self.move(who, step, by_gm=by_gm))

    async def play(self, who: str, move: Move) -> None:
        change = self.change_of(who)
        before = change.record
        result = play(self.ruleset, who, before, move, self.injury_data.table)
        if before and result.record and _overflows(before, result.record):
            move = _held_instead(before, move)
            result = play(self.ruleset, who, before, move, self.injury_data.table)
        if drawn := drawn_by(result.played):
            move = move.but(drawn=drawn)
        self.put(who, result.record)
        change.moves.append(move)
        change.events += result.events
        self.events += result.events
        await self.budget.count_move(result.events)

    def _among(self, creatures: Collection[str]) -> Iterator[tuple[str, Record]]:
        found = [(who, self.present(who)) for who in self._before.oldest_first(creatures)]
        return ((who, record) for who, record in found if record)

    def _add_copy(self, shared: SharedInEntry, who: str, change: CreatureChange) -> None:
        move, place, options, recipients = shared
        if who not in recipients and move.is_for(who):
            change.moves.append(move.own_copy(self.seq, place, change.record, options))


def _differ(one: Record | None, other: Record | None) -> bool:
    """Most changes are to the creature, which is far quicker to compare than its record."""
    return bool(one and other and one.creature != other.creature) or one != other


def _overflows(before: Record, after: Record) -> bool:
    return len(after.queue) > max(len(before.queue), limits.QUEUED_STEPS)


def _held_instead(record: Record, move: Move) -> Move:
    """With no room for it in the queue, time is held for the GM and any other step is refused."""
    if move.do not in TIME_STEPS:
        name, steps = record.profile.name, len(record.queue)
        raise Rejected("limit", f"{name} has {steps} steps waiting: answer its prompt first.")
    rounds = {"start_turn": 0, "end_turn": 1}.get(move.do, move.step.get("rounds"))
    return move.but(step={"do": "elapse", "rounds": rounds})
