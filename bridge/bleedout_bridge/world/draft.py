"""The changes of one entry, kept apart from the world until they are on disk."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from bleedout_bridge import limits
from bleedout_bridge.creature.play import play
from bleedout_bridge.creature.record import Approval, Move, Record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.world.pace import Pace
from bleedout_bridge.world.state import WorldState
from bleedout_rules.events import Event


@dataclass(slots=True)
class Touch:
    """One entry's part in one creature's timeline."""

    record: Record | None
    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    @property
    def in_play(self) -> Record | None:
        return self.record if self.record and self.record.profile.present else None


class Draft:
    def __init__(
        self,
        seq: int,
        state: WorldState,
        records: Mapping[str, Record],
        stored: Callable[[str], Record | None],
    ) -> None:
        self.seq = seq
        self.state = state
        self.state_changed = False
        self.ruleset = state.rules
        self.records = records
        """Those in play, as they were before this entry."""
        self._stored = stored
        self.touches: dict[str, Touch] = {}
        self.events: list[Event] = []
        self.reversal: dict[str, tuple[Any, Any]] = {}
        """What the entry changed outside creatures' timelines: each value before and after."""
        self.pace = Pace()
        self._seed = secrets.token_hex(8)

    def record(self, who: str) -> Record | None:
        touch = self.touches.get(who)
        return touch.record if touch else self._stored(who)

    def require(self, who: str) -> Record:
        record = self.record(who)
        if record is None or not record.profile.present:
            raise Rejected("unknown_creature", f'This world has no creature "{who}": add it first.')
        return record

    def in_play(self) -> Iterator[tuple[str, Record]]:
        """Oldest first."""
        touched = {who: touch.in_play for who, touch in self.touches.items()}
        return ((who, each) for who, each in {**self.records, **touched}.items() if each)

    def patients(self) -> Iterator[tuple[str, Record]]:
        """Those in play who have a healer."""
        return ((who, record) for who, record in self.in_play() if record.attendance)

    def check_population(self) -> None:
        might_be_full = len(self.records) + len(self.touches) > limits.CREATURES
        if might_be_full and sum(1 for _ in self.in_play()) > limits.CREATURES:
            raise Rejected("limit", f"A world holds {limits.CREATURES:,} creatures at most.")

    def change_state(self, **changes: Any) -> None:
        self.state = self.state.model_copy(update=changes)
        self.state_changed = True

    def touch(self, who: str) -> Touch:
        if who not in self.touches:
            self.touches[who] = Touch(self._stored(who))
        return self.touches[who]

    def note(self, event: Event) -> None:
        self.events.append(event)
        if event.who:
            self.touch(event.who).events.append(event)

    def move(
        self, who: str, step: dict[str, Any], *, asks_player: bool = True, by_gm: bool = False
    ) -> Move:
        """The creature's next move, bound to the world's settings as they are now."""
        record, settings = self.record(who), self.state.settings
        player = record is not None and record.profile.player
        approval: Approval = settings.approval if player else "none"
        touch = self.touches.get(who)
        return Move(
            key=f"{self.seq}.{len(touch.moves) if touch else 0}",
            step=step,
            seed=self._seed,
            player_rolls=player and asks_player and settings.rolls == "players",
            approval="deaths" if by_gm and approval == "all" else approval,
        )

    async def play(self, who: str, move: Move) -> None:
        touch = self.touch(who)
        aftermath = play(self.ruleset, who, touch.record, move)
        touch.record = aftermath.record
        touch.moves.append(move)
        touch.events += aftermath.events
        self.events += aftermath.events
        await self.pace.count_move(aftermath.events)
