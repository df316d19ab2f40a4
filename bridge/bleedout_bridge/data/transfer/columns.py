"""A row in an export has its table's columns, with stored JSON and msgpack written out."""

import json
from typing import Any

import msgpack

from bleedout_bridge.engine.storage.rows import store_reply, stored_reply

JSON_COLUMNS = frozenset({"state", "moves", "events", "record", "summary", "request", "step"})
MSGPACK_COLUMNS = frozenset({"result"})
FLAG_COLUMNS = frozenset({"undone", "quiet"})
IMPLIED_COLUMNS = {
    "worlds": ("key",),
    "creatures": ("key", "world", "arrival"),
    "timeline": ("creature",),
    "entries": ("world", "seq", "action"),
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
        return json.loads(value)
    if column in MSGPACK_COLUMNS:
        return msgpack.unpackb(stored_reply(value))
    return bool(value) if column in FLAG_COLUMNS else value


def _stored(column: str, value: Any) -> Any:
    if column in JSON_COLUMNS and value is not None:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return store_reply(msgpack.packb(value)) if column in MSGPACK_COLUMNS else value
