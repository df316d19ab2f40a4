"""Finds damage by reading every stored row with the models that play and history use."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Json, NonNegativeInt, TypeAdapter

from bleedout_bridge.engine.creature.dice import entry_of
from bleedout_bridge.engine.creature.play import play
from bleedout_bridge.engine.creature.record import Move, Record, decode_record
from bleedout_bridge.engine.creature.stored_steps import STORED_STEPS
from bleedout_bridge.engine.storage.injury_data import InjuryData
from bleedout_bridge.engine.storage.rows import Summary, record_text
from bleedout_bridge.engine.storage.world_moves import WORLD_MOVE, SetInjuries, SetOptions
from bleedout_bridge.engine.world.state import WorldState
from bleedout_bridge.protocol.fields import Name, Seq
from bleedout_rules import RULESETS
from bleedout_rules.core import Event, InvalidInput, Ruleset
from bleedout_rules.core.parsing import quote
from bleedout_rules.core.ruleset import RulesetName

from .database import Damaged, check_pages, open_for_reading
from .errors import Unsound, reading
from .migration import upgraded_view
from .progress import reporting
from .tables import TIMELINE, count_rows, read_rows

NAME: TypeAdapter[str] = TypeAdapter(Name)
TEXT = TypeAdapter(str, config={"strict": True})
INJURY_DATA = "SELECT data FROM injury_data WHERE world = ? AND key = ?"
RULESET_OF_ENTRY = "SELECT ruleset FROM entries WHERE world = ? AND seq = ?"
HAS_TIMELINE_ROW = """SELECT 1 FROM creatures JOIN timeline ON creature = key
                      WHERE world = ? AND ruleset = ? AND id = ? AND seq = ?"""


class WorldColumns(BaseModel):
    id: Name
    state: Json[WorldState]


class CreatureColumns(BaseModel):
    id: Name
    ruleset: RulesetName
    arrival: Seq | None


class TimelineColumns(BaseModel):
    seq: Seq
    moves: Json[list[Move]]
    events: Json[list[Event]]
    record: Annotated[str | None, BeforeValidator(record_text)]


class RequestedStep(BaseModel):
    do: Name


class StoredRequest(BaseModel):
    """Nothing plays it again, so it need not be a request that today's service would take."""

    id: Name
    type: Name
    steps: list[RequestedStep] = []


class EntryColumns(BaseModel):
    seq: Seq
    id: Name
    action: Seq
    joins: Name | None
    ruleset: RulesetName
    undone: Literal[0, 1]
    quiet: Literal[0, 1]
    summary: Json[Summary]
    request: Json[StoredRequest]


class WorldMoveColumns(BaseModel):
    seq: Seq
    place: NonNegativeInt
    kind: str
    step: str


def check_file(path: Path) -> int:
    """Raises Damaged. Returns the number of worlds."""
    faults = faults_by_world(path)
    if cause := "; ".join(filter(None, faults.values())):
        raise Damaged(path, cause)
    return len(faults)


def faults_by_world(path: Path) -> dict[int, str | None]:
    """Each world's key and its first fault, if any. Raises Damaged for the file as a whole."""
    faults: dict[int, str | None] = {}
    with open_for_reading(path) as reader:
        check_pages(reader, "integrity_check")
        with upgraded_view(reader, path) as connection:
            for key, name in connection.execute("SELECT key, id FROM worlds").fetchall():
                try:
                    check_world(connection, key)
                    faults[key] = None
                except Unsound as fault:
                    faults[key] = f"in the world {quote(name)}, {fault}"
    return faults


def check_world(connection: sqlite3.Connection, key: int) -> None:
    """Raises Unsound."""
    with reading("a row"):
        _WorldCheck(connection, key).run()


class _WorldCheck:
    def __init__(self, connection: sqlite3.Connection, key: int) -> None:
        self._connection = connection
        self._key = key
        self._entries = count_rows(connection, "entries", key)
        self._injury_data = InjuryData(self._read_injury_data)
        self._sound_tables: set[str] = set()

    def run(self) -> None:
        (stored,) = self._rows("worlds WHERE key = ?")
        with reading("the world's own state"):
            state = WorldColumns.model_validate(stored).state
            for ruleset, options in state.options_by_ruleset.items():
                _check_options(ruleset, options)
            self._check_injury_table(state.injury_table)
            self._check_injury_table(state.last_injury_table)
        entries = self._rows("entries WHERE world = ? ORDER BY seq")
        for seq, row in enumerate(reporting("Checking entries", entries, self._entries), 1):
            self._check_entry(seq, row)
        total = count_rows(self._connection, "timeline", self._key)
        for _ in reporting("Checking creatures", self._check_timelines(), total):
            pass
        for row in self._rows("world_moves WHERE world = ?"):
            self._check_world_move(state, row)
        for row in self._rows("results WHERE world = ?"):
            with reading(f"the result of entry {quote(row['seq'])}"):
                zlib.decompress(row["frame"])
        for row in self._rows("receipts WHERE world = ?"):
            with reading("a receipt"):
                NAME.validate_python(row["receipt"])

    def _check_entry(self, seq: int, stored: dict[str, Any]) -> None:
        with reading(f"entry {seq}"):
            row = EntryColumns.model_validate(stored)
        if row.seq != seq:
            raise Unsound(f"entry {seq} is missing")
        entry = row.summary.entry
        if (entry.seq, entry.action, row.request.id) != (seq, row.action, row.id):
            raise Unsound(f"the parts of entry {seq} disagree")
        if entry.action > seq or not (entry.target is None or 0 < entry.target < seq):
            raise Unsound(f"entry {seq} refers to an entry that does not come before it")
        for who in row.summary.who:
            place = (self._key, row.ruleset, who, seq)
            if not self._connection.execute(HAS_TIMELINE_ROW, place).fetchone():
                raise Unsound(f"the state of {quote(who)} at entry {seq} is missing")

    def _check_world_move(self, state: WorldState, stored: dict[str, Any]) -> None:
        with reading(f"a change to the world at entry {quote(stored['seq'])}"):
            row = WorldMoveColumns.model_validate(stored)
            self._require_entry(row.seq)
            (ruleset,) = self._connection.execute(RULESET_OF_ENTRY, (self._key, row.seq)).fetchone()
            move = WORLD_MOVE.validate_json(row.step)
            state.after(move, row.seq, ruleset)
            if isinstance(move, SetOptions):
                _check_options(ruleset, move.values)
            if isinstance(move, SetInjuries):
                self._check_injury_table(move.table)
        if move.kind != row.kind:
            raise Unsound(f"the parts of entry {row.seq} disagree")

    def _read_injury_data(self, key: str) -> str:
        row = self._connection.execute(INJURY_DATA, (self._key, key)).fetchone()
        if row is None:
            raise Unsound("an injury table or an injury's text is missing")
        return TEXT.validate_python(row[0])

    def _check_injury_table(self, key: str | None) -> None:
        if key and key not in self._sound_tables:
            self._injury_data.table_with_texts(key)
            self._sound_tables.add(key)

    def _check_injuries(self, moves: list[Move], record: Record | None) -> None:
        for move in moves:
            self._check_injury_table(move.injury_table)
            if move.do == "write_injury":
                self._injury_data.text(move.step.get("text", ""))
        for injury in record.creature.injuries if record else ():
            self._injury_data.text(injury.text)

    def _require_entry(self, seq: int) -> None:
        if seq > self._entries:
            raise Unsound(f"entry {self._entries + 1} is missing")

    def _check_timelines(self) -> Iterator[None]:
        """Yields after each row."""
        for stored in self._rows("creatures WHERE world = ?"):
            name = quote(stored["id"])
            with reading(f"the creature {name}"):
                creature = CreatureColumns.model_validate(stored)
            ruleset, record = RULESETS.get(creature.ruleset), None
            for fields in read_rows(self._connection, TIMELINE, stored["key"]):
                with reading(f"the state of {name} at entry {quote(fields['seq'])}"):
                    row = TimelineColumns.model_validate(fields)
                    record = _checked_record(creature.id, ruleset, row, record)
                    self._check_injuries(row.moves, record if ruleset else None)
                self._require_entry(row.seq)
                yield
            if creature.arrival is not None:
                if record is None:
                    raise Unsound(f"the present state of {name} is missing")
                with reading(f"the present state of {name}"):
                    if ruleset:
                        ruleset.view(record.creature)
                        ruleset.status(record.creature)

    def _rows(self, source: str) -> Iterator[dict[str, Any]]:
        return read_rows(self._connection, source, self._key)


def _check_options(name: str, options: dict[str, Any]) -> None:
    if name in RULESETS:
        RULESETS[name].parse_options(options)


def _checked_record(
    who: str, ruleset: Ruleset[Any] | None, row: TimelineColumns, previous: Record | None
) -> Record | None:
    """What belongs to a ruleset that is not installed cannot be checked, and is no damage."""
    if ruleset is None:
        return None if row.record is None else Record.model_validate_json(row.record)
    record = None if row.record is None else decode_record(row.record, ruleset)
    if record and not (previous and previous.profile == record.profile):
        ruleset.create(who, record.profile.corrected_sheet, {})
    for move in (*row.moves, *(record.queue if record else ())):
        _check_move(ruleset, who, move)
    return record


def _check_move(ruleset: Ruleset[Any], who: str, move: Move) -> None:
    if not isinstance(move.step.get("do"), str):
        raise InvalidInput("A step needs 'do'.")
    for key in (move.key, *move.given, *move.verdicts):
        entry_of(key)
    if move.do not in STORED_STEPS:
        ruleset.parse_step(move.played_step)
        return
    STORED_STEPS[move.do].validate_python(move.step)
    # A step that makes a creature also holds a sheet and options, which only the rules can judge.
    with suppress(InvalidInput):
        play(ruleset, who, None, move, None)
