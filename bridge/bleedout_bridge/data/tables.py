"""One world's rows, table by table, for the jobs that take a world as a whole."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

ROWS_OF_A_WORLD = {
    "timeline": "creature IN (SELECT key FROM creatures WHERE world = ?)",
    "creatures": "world = ?",
    "entries": "world = ?",
    "world_moves": "world = ?",
    "results": "world = ?",
    "injury_data": "world = ?",
    "receipts": "world = ?",
    "worlds": "key = ?",
}
"""The timeline comes first, since its rows are found through their creatures."""
TIMELINE = "timeline WHERE creature = ? ORDER BY seq"


def read_rows(connection: sqlite3.Connection, source: str, key: int) -> Iterator[dict[str, Any]]:
    """`source` is the query from FROM onwards, with a place for the key."""
    cursor = connection.execute(f"SELECT * FROM {source}", (key,))
    columns = [column[0] for column in cursor.description]
    return (dict(zip(columns, row, strict=True)) for row in cursor)


def count_rows(connection: sqlite3.Connection, table: str, world: int) -> int:
    query = f"SELECT count(*) FROM {table} WHERE {ROWS_OF_A_WORLD[table]}"
    return int(connection.execute(query, (world,)).fetchone()[0])


def column_names(connection: sqlite3.Connection, table: str) -> list[str]:
    query = "SELECT name FROM pragma_table_info(?)"
    return [name for (name,) in connection.execute(query, (table,))]


def unused_key(connection: sqlite3.Connection, table: str) -> int:
    return int(connection.execute(f"SELECT coalesce(max(key), 0) + 1 FROM {table}").fetchone()[0])


def stored_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def insert_row(connection: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    """The row's keys go into the query, so they must be the table's own column names."""
    places = ", ".join(f":{column}" for column in row)
    connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", row)


def delete_world(connection: sqlite3.Connection, world: int) -> None:
    for table, rows in ROWS_OF_A_WORLD.items():
        connection.execute(f"DELETE FROM {table} WHERE {rows}", (world,))
