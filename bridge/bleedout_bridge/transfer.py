"""One world, history and all, as readable JSON."""

import asyncio
import json
import sqlite3
from pathlib import Path
from typing import Any, Literal

import msgpack
from pydantic import ValidationError

from bleedout_bridge.creature.record import Move, Record, decode_record
from bleedout_bridge.errors import Unusable
from bleedout_bridge.protocol.fields import Name, Seq
from bleedout_bridge.protocol.replies import Result
from bleedout_bridge.storage.database import FORMAT, transaction
from bleedout_bridge.storage.journal import stored_worlds
from bleedout_bridge.storage.rows import Summary, TimelineWrite
from bleedout_bridge.world.report import write_scenario
from bleedout_bridge.world.state import WorldState
from bleedout_bridge.world.world import World
from bleedout_rules import RULESETS
from bleedout_rules.events import Event
from bleedout_rules.model import InvalidInput, Model
from bleedout_rules.ruleset import RulesetName


class ExportedRow(Model):
    seq: Seq
    moves: list[Move]
    events: list[Event]
    record: dict[str, Any] | None


class ExportedCreature(Model):
    id: Name
    ruleset: RulesetName
    timeline: list[ExportedRow]


class ExportedEntry(Model):
    id: Name
    joins: Name | None
    ruleset: RulesetName
    undone: bool
    quiet: bool
    summary: Summary
    request: dict[str, Any]
    result: Result


class ExportedWorld(Model):
    bleedout: Literal[1]
    id: Name
    state: WorldState
    creatures: list[ExportedCreature]
    entries: list[ExportedEntry]
    receipts: list[Name]


def export_creature(connection: sqlite3.Connection, name: str, creature: str) -> str:
    """`creature` is its id, or the name of one in play."""
    _require_world(connection, name)

    async def scenario() -> str:
        world = await World.open(connection, name, "birthright", None)
        named = [who for who, record in world.records.items() if record.profile.name == creature]
        if world.record(creature) or not named:
            return await write_scenario(world, creature)
        if len(named) > 1:
            raise Unusable(f"Several creatures have that name. Give one's id: {named}.")
        return await write_scenario(world, named[0])

    return asyncio.run(scenario())


def export_world(connection: sqlite3.Connection, name: str) -> str:
    _require_world(connection, name)
    query = "SELECT key, state FROM worlds WHERE id = ?"
    world, state = connection.execute(query, (name,)).fetchone()

    def rows(query: str, key: int) -> list[dict[str, Any]]:
        cursor = connection.execute(query, (key,))
        columns = [column[0] for column in cursor.description]
        return [{c: _readable(c, v) for c, v in zip(columns, row, strict=True)} for row in cursor]

    oldest_first = (
        "SELECT key, id, ruleset FROM creatures WHERE world = ? ORDER BY ruleset, arrival, key"
    )
    creatures = rows(oldest_first, world)
    for creature in creatures:
        query = "SELECT seq, moves, events, record FROM timeline WHERE creature = ? ORDER BY seq"
        creature["timeline"] = rows(query, creature.pop("key"))
    entries = """SELECT id, joins, ruleset, undone, quiet, summary, request, result
                 FROM entries WHERE world = ? ORDER BY seq"""
    receipts = rows("SELECT receipt FROM receipts WHERE world = ?", world)
    exported = {
        "bleedout": FORMAT,
        "id": name,
        "state": json.loads(state),
        "creatures": creatures,
        "entries": rows(entries, world),
        "receipts": [row["receipt"] for row in receipts],
    }
    return json.dumps(exported, indent=1, ensure_ascii=False) + "\n"


def read_export(file: Path) -> ExportedWorld:
    content = file.read_bytes()
    if content.startswith(b"SQLite format 3"):
        raise Unusable(f"{file} is a backup, not an export: use `bleedout restore`.")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"{file} is not JSON: {error}.") from None
    version = fields.get("bleedout") if isinstance(fields, dict) else None
    if not isinstance(version, int):
        raise Unusable(f"{file} is not a world that `bleedout export` wrote.")
    if version > FORMAT:
        raise Unusable(
            f"{file} was written by a newer Bleedout (format {version}; this one reads {FORMAT})."
        )
    try:
        exported = ExportedWorld.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise Unusable(f"{file} is damaged at {place}: {fault['msg']}.") from None
    if cause := _inconsistency(exported):
        raise Unusable(f"{file} is damaged: {cause}")
    return exported


def _inconsistency(exported: ExportedWorld) -> str | None:
    """The journal and the timelines name each other, so whatever one lacks, the other shows."""
    seqs = {entry.summary.entry.seq for entry in exported.entries}
    rows = {
        (row.seq, each.ruleset, each.id) for each in exported.creatures for row in each.timeline
    }
    if missing := {*range(1, len(seqs) + 1), *(seq for seq, _, _ in rows)} - seqs:
        return f"entry {min(missing)} is missing."
    for entry in exported.entries:
        seq = entry.summary.entry.seq
        for who in entry.summary.who:
            if (seq, entry.ruleset, who) not in rows:
                return f"the state of {who!r} at entry {seq} is missing."
    try:
        for ruleset, options in exported.state.options_by_ruleset.items():
            RULESETS[ruleset].parse_options(options)
    except InvalidInput as error:
        return str(error)
    return None


def import_world(connection: sqlite3.Connection, exported: ExportedWorld, name: str) -> None:
    """Takes the place of any world of that name, whole or not at all."""
    run = connection.execute
    try:
        with transaction(connection):
            _drop_world(connection, name)
            state = exported.state.model_dump_json()
            world = run("INSERT INTO worlds VALUES (NULL, ?, ?)", (name, state)).lastrowid
            for creature in exported.creatures:
                _import_creature(connection, world, creature)
            for entry in exported.entries:
                line = entry.summary.entry
                run(
                    "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        *(world, line.seq, entry.id, line.action, entry.joins, entry.ruleset),
                        *(entry.undone, entry.quiet, entry.summary.model_dump_json()),
                        *(json.dumps(entry.request), msgpack.packb(entry.result.model_dump())),
                    ),
                )
            for receipt in exported.receipts:
                run("INSERT INTO receipts VALUES (?, ?)", (world, receipt))
    except sqlite3.IntegrityError:
        raise Unusable("The file lists an entry or a creature twice.") from None


def _require_world(connection: sqlite3.Connection, name: str) -> None:
    if name not in (worlds := stored_worlds(connection)):
        known = ", ".join(map(repr, worlds)) or "none"
        raise Unusable(f"There is no world {name!r}. The worlds here are: {known}.")


def _import_creature(
    connection: sqlite3.Connection, world: int | None, creature: ExportedCreature
) -> None:
    insert = "INSERT INTO creatures VALUES (NULL, ?, ?, ?, NULL)"
    key = connection.execute(insert, (world, creature.ruleset, creature.id)).lastrowid
    in_play = False
    for row in sorted(creature.timeline, key=lambda row: row.seq):
        record = None if row.record is None else json.dumps(row.record)
        try:
            in_play = record is not None and _checked(record, creature).profile.present
        except (ValueError, LookupError, TypeError):
            raise Unusable(f"The state of {creature.id!r} at entry {row.seq} is damaged.") from None
        write = TimelineWrite.of(creature.id, row.seq, row.moves, row.events, None)
        connection.execute(
            "INSERT INTO timeline VALUES (?, ?, ?, ?, ?)",
            (key, row.seq, write.moves.decode(), write.events.decode(), record),
        )
    if in_play:
        connection.execute("UPDATE creatures SET arrival = key WHERE key = ?", (key,))


def _checked(stored: str, creature: ExportedCreature) -> Record:
    ruleset = RULESETS[creature.ruleset]
    record = decode_record(stored, ruleset)
    ruleset.create(creature.id, record.profile.corrected_sheet, {})
    return record


def _drop_world(connection: sqlite3.Connection, name: str) -> None:
    world = "(SELECT key FROM worlds WHERE id = ?)"
    for rows in (
        f"timeline WHERE creature IN (SELECT key FROM creatures WHERE world = {world})",
        *(f"{table} WHERE world = {world}" for table in ("creatures", "entries", "receipts")),
        "worlds WHERE id = ?",
    ):
        connection.execute(f"DELETE FROM {rows}", (name,))


def _readable(column: str, value: Any) -> Any:
    if column == "result":
        return msgpack.unpackb(value)
    if column in ("undone", "quiet"):
        return bool(value)
    if column in ("moves", "events", "record", "summary", "request") and value is not None:
        return json.loads(value)
    return value
