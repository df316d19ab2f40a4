"""The database's tables, and the transactions that write to them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

SCHEMA = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield
