"""A row as an export or a migration has it: its table's columns, with stored JSON written out."""

import json
import zlib
from typing import Any

from bleedout_bridge.engine.storage.rows import compress

from .tables import stored_json

JSON_COLUMNS = frozenset({"state", "moves", "events", "record", "summary", "request", "step"})
FLAG_COLUMNS = frozenset({"undone", "quiet"})
IMPLIED_COLUMNS = {
    "worlds": ("key",),
    "creatures": ("key", "world", "arrival"),
    "timeline": ("creature",),
    "entries": ("world", "seq", "action"),
    "injury_data": ("world",),
    "world_moves": ("world",),
}
"""Left out, because a row's place in the file or its other columns give them."""


def to_export(table: str, row: dict[str, Any]) -> dict[str, Any]:
    implied = IMPLIED_COLUMNS[table]
    return {name: _written_out(name, value) for name, value in row.items() if name not in implied}


def to_stored(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _stored(name, value) for name, value in fields.items()}


def _written_out(column: str, value: Any) -> Any:
    if column in JSON_COLUMNS and value is not None:
        return json.loads(zlib.decompress(value) if column == "record" else value)
    return bool(value) if column in FLAG_COLUMNS else value


def _stored(column: str, value: Any) -> Any:
    if column not in JSON_COLUMNS or value is None:
        return value
    text = stored_json(value)
    return compress(text.encode()) if column == "record" else text
