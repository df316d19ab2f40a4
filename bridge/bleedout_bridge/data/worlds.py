"""Changes to a world as a whole, each after a backup. The caller holds the data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bleedout_bridge.engine.storage.journal import stored_worlds, transaction, world_key

from . import tables
from .database import back_up_unchecked
from .errors import Unusable
from .folder import DataFolder
from .migration import open_upgraded


def rename_world(folder: DataFolder, name: str, title: str) -> None:
    """Its id stays, since Foundry finds it by that."""
    with _changing(folder, name, "before-rename") as (database, key):
        query = "UPDATE worlds SET state = json_set(state, '$.title', ?) WHERE key = ?"
        database.execute(query, (title, key))


def delete_world(folder: DataFolder, name: str) -> None:
    with _changing(folder, name, "before-delete") as (database, key):
        tables.delete_world(database, key)


def require_world(database: sqlite3.Connection, name: str) -> int:
    key = world_key(database, name)
    if key is None:
        known = ", ".join(map(repr, stored_worlds(database))) or "none"
        raise Unusable(f"There is no world {name!r}. The worlds here are: {known}.")
    return key


@contextmanager
def _changing(folder: DataFolder, name: str, kind: str) -> Iterator[tuple[sqlite3.Connection, int]]:
    with open_upgraded(folder) as database, transaction(database):
        yield database, require_world(database, name)
        back_up_unchecked(folder, kind)
