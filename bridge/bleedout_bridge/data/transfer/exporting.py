"""Writes a world as JSON with a line for each row, or one creature's history as a scenario."""

import asyncio
import json
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from bleedout_bridge.engine.world.scenario_export import write_scenario
from bleedout_bridge.engine.world.world import World

from ..columns import to_export
from ..database import FORMAT, RESTORE_ON_PAGE, open_for_reading
from ..errors import Unsound, Unusable
from ..folder import DataFolder, require_absent, whole_file
from ..migration import upgraded_view
from ..progress import report
from ..soundness import check_world
from ..tables import TIMELINE, count_rows, read_rows
from ..worlds import require_world

# An import puts creatures into play in the file's order.
CREATURES = "creatures WHERE world = ? ORDER BY ruleset, arrival, key"
WORLD_MOVES = "world_moves WHERE world = ? ORDER BY seq, place"


def export_to_file(folder: DataFolder, name: str, file: Path, creature: str | None = None) -> None:
    require_absent(file)
    with whole_file(file) as unfinished, unfinished.open("w", encoding="utf-8") as output:
        export_to(folder, name, output, creature)


def export_to(folder: DataFolder, name: str, output: TextIO, creature: str | None) -> None:
    path = folder.database
    with open_for_reading(path) as reader, upgraded_view(reader, path, name) as database:
        if creature is None:
            output.writelines(export_world(database, name))
        else:
            output.write(export_creature(database, name, creature))
    output.flush()


def export_world(connection: sqlite3.Connection, name: str) -> Iterator[str]:
    """The text in pieces. A damaged world is refused before the first."""
    key = _sound_world(connection, name)
    total = sum(
        count_rows(connection, each, key)
        for each in ("timeline", "entries", "world_moves", "injury_data")
    )
    done = count()

    def rows(table: str, source: str, owner: int) -> Iterator[list[str]]:
        for row in read_rows(connection, source, owner):
            report("Writing", next(done), total)
            yield [_json(to_export(table, row))]

    def creatures() -> Iterator[Iterator[str]]:
        for creature in read_rows(connection, CREATURES, key):
            timeline = _array(rows("timeline", TIMELINE, creature["key"]))
            yield _object(to_export("creatures", creature), timeline=timeline)

    (world,) = read_rows(connection, "worlds WHERE key = ?", key)
    receipts = read_rows(connection, "receipts WHERE world = ? ORDER BY receipt", key)
    yield from _object(
        {"bleedout": FORMAT, **to_export("worlds", world)},
        creatures=_array(creatures()),
        entries=_array(rows("entries", "entries WHERE world = ? ORDER BY seq", key)),
        world_moves=_array(rows("world_moves", WORLD_MOVES, key)),
        injury_data=_array(rows("injury_data", "injury_data WHERE world = ? ORDER BY key", key)),
        receipts=_array([_json(row["receipt"])] for row in receipts),
    )
    yield "\n"


def export_creature(connection: sqlite3.Connection, name: str, creature: str) -> str:
    """`creature` is its id, or the name of one in play."""
    _sound_world(connection, name)

    async def scenario() -> str:
        world = await World.open(connection, name)
        named = [who for who, record in world.records.items() if record.profile.name == creature]
        if world.record(creature) or not named:
            return await write_scenario(world, creature)
        if len(named) > 1:
            raise Unusable(f"Several creatures have that name. Give one's id: {named}.")
        return await write_scenario(world, named[0])

    return asyncio.run(scenario())


def _sound_world(connection: sqlite3.Connection, name: str) -> int:
    key = require_world(connection, name)
    try:
        check_world(connection, key)
    except Unsound as fault:
        raise Unusable(
            f"The world {name!r} is damaged: {fault}.",
            in_terminal="`bleedout doctor` names the newest backup.",
            on_page=RESTORE_ON_PAGE,
        ) from None
    return key


def _object(fields: dict[str, Any], **arrays: Iterable[str]) -> Iterator[str]:
    yield _json(fields).removesuffix("}")
    for name, pieces in arrays.items():
        yield f', "{name}": '
        yield from pieces
    yield "}"


def _array(items: Iterable[Iterable[str]]) -> Iterator[str]:
    yield "["
    for number, pieces in enumerate(items):
        yield ",\n" if number else "\n"
        yield from pieces
    yield "\n]"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
