"""Copies of the whole database, safe to take while the service runs."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bleedout_bridge.errors import Unusable
from bleedout_bridge.storage.database import Damaged, open_for_reading, verify
from bleedout_bridge.storage.folder import DataFolder

KEPT = 5
EVERY_SECONDS = 20 * 3600


def back_up(source: Path, target: Path) -> None:
    """The copy is checked, and appears whole or not at all."""
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise Unusable(f"There is no folder {target.parent}.")
    unfinished = target.with_name(f"{target.name}.part")
    with open_for_reading(source) as original:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(unfinished)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)


def dated(place: Path, kind: str) -> Path:
    place.mkdir(parents=True, exist_ok=True)
    moment = time.strftime("%Y-%m-%d-%H%M%S")
    path, copy = place / f"{kind}-{moment}.sqlite3", 1
    while path.exists():
        copy += 1
        path = path.with_stem(f"{kind}-{moment}-{copy}")
    return path


def back_up_if_due(folder: DataFolder) -> Path | None:
    """Once a day of play, so that idle days never push the useful copies out."""
    kept = sorted(folder.backups.glob("automatic-*.sqlite3"), key=lambda path: path.stat().st_mtime)
    newest = kept[-1].stat().st_mtime if kept else 0
    with open_for_reading(folder.database) as connection:
        query = (
            "SELECT json_extract(summary, '$.entry.at') FROM entries ORDER BY rowid DESC LIMIT 1"
        )
        (last_entry,) = connection.execute(query).fetchone() or (0,)
    if last_entry <= newest or time.time() - newest < EVERY_SECONDS:
        return None
    target = dated(folder.backups, "automatic")
    back_up(folder.database, target)
    for old in kept[: 1 - KEPT]:
        old.unlink()
    return target


def restore(folder: DataFolder, backup: Path) -> Path | None:
    """Returns where the data that it replaced now is."""
    try:
        verify(backup)
    except Damaged:
        raise Unusable(
            f"{backup} is damaged, or is no backup. Nothing has changed. "
            "For a world that `export` wrote, use `bleedout import`."
        ) from None
    with folder.held():
        incoming = folder.database.with_suffix(".restored")
        incoming.unlink(missing_ok=True)
        back_up(backup, incoming)
        had_data, replaced = folder.database.exists(), dated(folder.backups, "replaced")
        # The log holds the newest entries of the file that it lies beside, so they move together.
        for ending in ("", "-wal", "-shm"):
            part = Path(f"{folder.database}{ending}")
            if part.exists():
                part.replace(f"{replaced}{ending}")
        incoming.replace(folder.database)
    return replaced if had_data else None
