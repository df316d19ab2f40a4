"""Opens the data in today's format, whichever format it was stored in."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bleedout_bridge.data.database import (
    FORMAT,
    Damaged,
    back_up_unchecked,
    open_for_writing,
    stored_format,
)
from bleedout_bridge.data.errors import Unsound
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.migration import upgrade_schema, upgrade_world
from bleedout_bridge.data.progress import Progress, unreported
from bleedout_bridge.engine.storage.journal import transaction
from bleedout_rules.core.parsing import quote


@contextmanager
def open_upgraded(
    folder: DataFolder, progress: Progress = unreported
) -> Iterator[sqlite3.Connection]:
    """For writing. An older file is upgraded whole or not at all, and kept in the backups."""
    with open_for_writing(folder.database) as connection:
        if (old := stored_format(connection)) < FORMAT:
            with transaction(connection):
                _upgrade(connection, folder.database, None, progress)
                back_up_unchecked(folder, f"before-upgrade-from-format-{old}")
        yield connection


@contextmanager
def upgraded_view(
    reader: sqlite3.Connection, path: Path, progress: Progress, world: str | None = None
) -> Iterator[sqlite3.Connection]:
    """An older file stays as it is, and a temporary copy is upgraded: all of it, or one world."""
    if stored_format(reader) == FORMAT:
        yield reader
        return
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        reader.backup(copy)
        with transaction(copy):
            _upgrade(copy, path, world, progress)
        yield copy


def _upgrade(
    connection: sqlite3.Connection, path: Path, only: str | None, progress: Progress
) -> None:
    upgrade_schema(connection)
    for key, name in connection.execute("SELECT key, id FROM worlds").fetchall():
        try:
            if only in (None, name):
                upgrade_world(connection, key, progress)
        except Unsound as fault:
            raise Damaged(path, f"in the world {quote(name)}, {fault}") from None
    connection.execute(f"PRAGMA user_version={FORMAT}")
