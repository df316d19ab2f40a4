"""Reads an export into the tables as it is, and keeps it only if it then proves sound."""

import io
import json
import sqlite3
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bleedout_bridge.engine.storage.journal import count_worlds, transaction, world_key
from bleedout_bridge.engine.storage.rows import record_text
from bleedout_bridge.protocol import limits
from bleedout_rules.core.parsing import quote

from .. import tables
from ..columns import IMPLIED_COLUMNS, to_stored
from ..database import FORMAT, back_up_unchecked
from ..errors import Unsound, Unusable
from ..folder import DataFolder
from ..migration import open_upgraded, upgrade_world
from ..progress import report
from ..soundness import check_world
from .json_reader import JsonReader

PUT_INTO_PLAY = """
    UPDATE creatures SET arrival = key WHERE world = ? AND (
      SELECT record NOT NULL AND json_extract(record_text(record), '$.profile.present') IS NOT 0
      FROM timeline WHERE creature = creatures.key ORDER BY seq DESC LIMIT 1)"""
FIRST_PARTS = ("bleedout", "id", "state", "creatures", "entries", "receipts")
PARTS = {1: FIRST_PARTS, 2: (*FIRST_PARTS, "world_moves", "injury_data")}
"""The keys of an export, by its format."""


class Imported(NamedTuple):
    name: str
    entries: int


def import_world(folder: DataFolder, file: Path, name: str | None, replace: bool) -> Imported:
    """Whole or not at all. `name` is an id in place of the file's. The caller holds the folder."""
    folder.make()
    if name and len(name) > limits.NAME_LENGTH:
        raise Unusable(f"A world's id has {limits.NAME_LENGTH} characters at most.")
    with file.open("rb") as content:
        start, size = content.peek(), file.stat().st_size
        if start.startswith(b"SQLite format 3"):
            raise Unusable(
                f"{file} is a backup, not an export:",
                in_terminal="use `bleedout restore`.",
                on_page=f"put it in {folder.backups}, under the name that Bleedout gave it, "
                "and restore it under Backups.",
            )
        text = io.TextIOWrapper(content, json.detect_encoding(start), newline="")
        with open_upgraded(folder) as database, transaction(database):
            loader = _Loader(database, file, JsonReader(text), name or "", replace)
            # A pipe has neither a size nor a position.
            if content.seekable():
                loader.after_row = lambda: report("Reading", content.tell(), size)
            try:
                if loader.load() < FORMAT:
                    upgrade_world(database, loader.key)
                check_world(database, loader.key)
            except UnicodeDecodeError:
                raise Unusable(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
            except Unsound as fault:
                raise Unusable(f"{file} is damaged: {fault}. Nothing has changed.") from None
            if loader.replaced is not None:
                back_up_unchecked(folder, "before-import")
            return Imported(loader.name, tables.count_rows(database, "entries", loader.key))


@dataclass
class _Loader:
    """An editor may have put the keys in any order, so a row is inserted after those it holds."""

    connection: sqlite3.Connection
    file: Path
    reader: JsonReader
    name: str
    replace: bool
    replaced: int | None = None
    after_row: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        self.key = tables.unused_key(self.connection, "worlds")
        self._columns = {
            table: [n for n in tables.column_names(self.connection, table) if n not in implied]
            for table, implied in IMPLIED_COLUMNS.items()
        }

    def load(self) -> int:
        """Returns the file's format."""
        parts = self._read_parts()
        self._require_keys("the world", parts, PARTS[parts["bleedout"]])
        if self.replaced is not None:
            tables.delete_world(self.connection, self.replaced)
        self._insert("worlds", {"id": self.name, "state": parts["state"]}, key=self.key)
        self.connection.create_function("record_text", 1, record_text)
        self.connection.execute(PUT_INTO_PLAY, (self.key,))
        return int(parts["bleedout"])

    def _read_parts(self) -> dict[str, Any]:
        reader, key = self.reader, self.key
        arrays: dict[str, Callable[[], None]] = {
            "creatures": self._load_creature,
            "entries": self._load_entry,
            "world_moves": lambda: self._insert("world_moves", reader.value(), world=key),
            "injury_data": lambda: self._insert("injury_data", reader.value(), world=key),
            "receipts": lambda: self._store("receipts", {"world": key, "receipt": reader.value()}),
        }
        checks = {"bleedout": self._check_format, "id": self._claim}
        parts: dict[str, Any] = {}
        for part in reader.members() if reader.peek() == "{" else ():
            parts[part] = None
            if part not in PARTS[FORMAT]:
                self._check_format(parts.get("bleedout"))
                raise reader.fault(f"the world has no {quote(part)}")
            if part in arrays:
                for _ in reader.items():
                    arrays[part]()
            else:
                parts[part] = reader.value()
            if part in checks:
                checks[part](parts[part])
        self._check_format(parts.get("bleedout"))
        if reader.peek():
            raise reader.fault("there is more after the world's end")
        return parts

    def _check_format(self, version: object) -> None:
        if type(version) is not int or version < 1:
            raise Unusable(
                f"{self.file} is not a world that Bleedout exported.",
                in_terminal=f'Such a file begins like this: {{"bleedout": {FORMAT},',
                on_page="Choose a file that Export saved.",
            )
        if version > FORMAT:
            raise Unusable(
                f"{self.file} was written by a newer Bleedout "
                f"(format {version}; this one reads {FORMAT})."
            )

    def _claim(self, exported_id: object) -> None:
        if not isinstance(exported_id, str):
            raise self.reader.fault(f"the world's id must be text, not {quote(exported_id)}")
        self.name = self.name or exported_id
        self.replaced = world_key(self.connection, self.name)
        if self.replaced is None and count_worlds(self.connection) >= limits.WORLDS:
            raise Unusable(f"A service holds {limits.WORLDS:,} worlds at most.")
        if self.replaced is not None and not self.replace:
            raise Unusable(
                f"There is a world {self.name!r} already.",
                in_terminal="Give this one another id (--as ID), or replace that one (--replace).",
                on_page="Give this one another id, or tick the box to replace that one.",
            )

    def _load_creature(self) -> None:
        key, fields = tables.unused_key(self.connection, "creatures"), {}
        for name in self.reader.members():
            if name == "timeline":
                for _ in self.reader.items():
                    self._insert("timeline", self.reader.value(), creature=key)
            else:
                fields[name] = self.reader.value()
        self._insert("creatures", fields, key=key, world=self.key)

    def _load_entry(self) -> None:
        fields = self.reader.value()
        match fields:
            case {"summary": {"entry": {"seq": seq, "action": action}}}:
                # Format 1 also wrote each entry's result, which only repeats its other parts.
                fields.pop("result", None)
                self._insert("entries", fields, world=self.key, seq=seq, action=action)
            case _:
                raise self.reader.fault("an entry needs a summary with its 'seq' and 'action'")

    def _insert(self, table: str, fields: object, **implied: object) -> None:
        if not isinstance(fields, dict):
            raise self.reader.fault(f"a row of {table} must be a map, not {quote(fields)}")
        self._require_keys(f"a row of {table}", fields, self._columns[table])
        self._store(table, to_stored(fields) | implied)

    def _store(self, table: str, row: dict[str, Any]) -> None:
        try:
            tables.insert_row(self.connection, table, row)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError, OverflowError) as error:
            code = getattr(error, "sqlite_errorname", "")
            is_repeat = code in ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY")
            cause = "is listed twice" if is_repeat else "has a value of the wrong kind"
            raise self.reader.fault(f"a row of {table} {cause}") from None
        self.after_row()

    def _require_keys(self, subject: str, fields: dict[str, Any], keys: Collection[str]) -> None:
        for key in (*fields, *keys):
            if (key in fields) != (key in keys):
                verb = "has no" if key in fields else "needs"
                raise self.reader.fault(f"{subject} {verb} {quote(key)}")
