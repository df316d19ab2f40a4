"""The rows of the journal, as the rest of the service handles them."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from bleedout_bridge.protocol.replies import Entry, EntryKind
from bleedout_rules.core import Event, Model
from bleedout_rules.core.ruleset import RulesetName

from ..creature.record import Move
from .world_moves import WorldMove

MOVES = TypeAdapter(list[Move])
EVENTS = TypeAdapter(list[Event])
UNCHANGED = b""
"""In place of a record to write: the one in the creature's last row is copied."""


def compress(data: bytes, level: int = 1) -> bytes:
    # A row is small, and setting up zlib's default tables would cost more than compressing it.
    compressor = zlib.compressobj(level, wbits=11, memLevel=3)
    return compressor.compress(data) + compressor.flush()


def record_text(column: bytes | None) -> str | None:
    return None if column is None else zlib.decompress(column).decode()


class Summary(Model):
    """What history and undo need of an entry, beside its timeline rows."""

    entry: Entry
    who: list[str]
    events: list[Event]
    """Those of the world as a whole."""
    sources: dict[str, str] = {}
    """By creature, the `source` of its report."""


class StoredEntry(NamedTuple):
    summary: Summary
    ruleset: RulesetName
    undone: bool


class TimelineRow(NamedTuple):
    seq: int
    moves: list[Move]
    events: list[Event]
    record: str | None
    undone: bool
    action: int
    kind: EntryKind
    target: int | None


class TimelineWrite(NamedTuple):
    who: str
    seq: int
    moves: bytes
    events: bytes
    record: bytes | None

    @classmethod
    def of(
        cls, who: str, seq: int, moves: list[Move], events: list[Event], record: bytes | None
    ) -> "TimelineWrite":
        moves_json = MOVES.dump_json(moves, exclude_defaults=True)
        events_json = EVENTS.dump_json(events, exclude_defaults=True)
        return cls(who, seq, moves_json, events_json, record and compress(record))


@dataclass(slots=True)
class Rewrite:
    """What a revision changes in earlier entries."""

    timeline: list[TimelineWrite] = field(default_factory=list)
    undone: dict[int, bool] = field(default_factory=dict)
    to_review: set[int] = field(default_factory=set)
    """Entries in which a creature gained its first event or lost its last."""
    new_rows: dict[int, list[str]] = field(default_factory=dict)
    """For each entry, the creatures that now have a row and had none."""


@dataclass(slots=True)
class Commit:
    """All that one transaction writes."""

    id: str
    summary: Summary
    ruleset: RulesetName
    quiet: bool
    request: str
    result: bytes
    timeline: list[TimelineWrite]
    world_moves: list[WorldMove]
    presence: dict[str, bool]
    """For each creature that came into play or is out of it: whether it is in play."""
    state: str | None
    joins: str | None
    receipts: set[str]
    injury_data: dict[str, str]
    rewrite: Rewrite | None
