"""Checked copies of the whole database, safe to take while the service runs."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from pathlib import Path

from bleedout_bridge.engine.storage.journal import transaction

from .database import Damaged, back_up_unchecked, copying, log_marker, open_for_reading
from .errors import Unusable
from .folder import DataFolder, require_absent
from .migration import upgrade_file
from .soundness import check_file, faults_by_world
from .tables import delete_world

KEPT_NEWEST = 3
KEPT_DAYS = 5


def back_up(source: Path, target: Path) -> None:
    """The copy appears only if every row of it is sound."""
    require_absent(target)
    with copying(source, target) as copy:
        try:
            check_file(copy)
        except Damaged as damage:
            raise Damaged(source, damage.cause) from None


def back_up_by_hand(folder: DataFolder, place: Path | None = None) -> Path:
    """`place` is a file or a folder. By default, the copy goes among the backups."""
    target = place if place and not place.is_dir() else folder.new_backup("manual", place)
    back_up(folder.database, target)
    return target


def is_backup_due(folder: DataFolder) -> bool:
    """Only after new entries, so that idle days do not rotate the useful copies away."""
    return _has_new_entries(folder.database, folder.backups_of("automatic"))


def back_up_if_due(folder: DataFolder) -> Path | None:
    """Raises Damaged if any world is, once the others are backed up."""
    if not is_backup_due(folder):
        return None
    for abandoned in folder.backups.glob("unchecked-*"):
        abandoned.unlink(missing_ok=True)
    copy = back_up_unchecked(folder, "unchecked")
    try:
        return _check_and_keep(folder, copy)
    except Damaged as damage:
        raise Damaged(folder.database, damage.cause) from None
    finally:
        copy.unlink(missing_ok=True)


def _check_and_keep(folder: DataFolder, copy: Path) -> Path:
    faults = faults_by_world(copy)
    damaged = {key: fault for key, fault in faults.items() if fault}
    if not damaged:
        return _rotate_in(folder, copy, "automatic")
    if len(damaged) < len(faults):
        _delete_worlds(copy, damaged)
        # A partial copy rotates only with those that lack the same worlds.
        kind = f"partial-{zlib.crc32(repr(sorted(damaged)).encode()):08x}"
        if _has_new_entries(copy, folder.backups_of(kind)):
            _rotate_in(folder, copy, kind)
    raise Damaged(copy, "; ".join(damaged.values()))


def _rotate_in(folder: DataFolder, copy: Path, kind: str) -> Path:
    target = copy.replace(folder.new_backup(kind))
    copies = folder.backups_of(kind)
    last_of_each_day = {date.fromtimestamp(each.stat().st_mtime): each for each in copies}
    kept = {target, *copies[-KEPT_NEWEST:], *list(last_of_each_day.values())[-KEPT_DAYS:]}
    for old in set(copies) - kept:
        old.unlink()
    return target


def _has_new_entries(path: Path, copies: list[Path]) -> bool:
    last_entries = _last_entries(path)
    try:
        return last_entries != (_last_entries(copies[-1]) if copies else [])
    except Unusable:
        return True


def _delete_worlds(copy: Path, worlds: Iterable[int]) -> None:
    with closing(sqlite3.connect(copy, isolation_level=None)) as database, transaction(database):
        for key in worlds:
            delete_world(database, key)


def restore(folder: DataFolder, backup: Path) -> Path | None:
    """Returns where the data that it replaced now is. The caller holds the folder."""
    incoming = folder.database.with_suffix(".restored")
    incoming.unlink(missing_ok=True)
    try:
        back_up(backup, incoming)
    except Damaged as damage:
        raise Unusable(
            f"{backup} is damaged, or is no backup: {damage.cause}. Nothing has changed.",
            in_terminal="For a world that `export` wrote, use `bleedout import`.",
            on_page="Try an older backup.",
        ) from None
    had_data, replaced = folder.database.exists(), folder.new_backup("replaced")
    # The log holds the newest entries of the file that it lies beside, so they move together.
    for ending in ("", "-wal", "-shm"):
        part = Path(f"{folder.database}{ending}")
        if part.exists():
            part.replace(f"{replaced}{ending}")
    log_marker(folder.database).unlink(missing_ok=True)
    incoming.replace(folder.database)
    return replaced if had_data else None


def restore_by_name(folder: DataFolder, name: str) -> None:
    """Upgrades it too, so that the service can then open it at once."""
    found = [backup for backup in folder.finished_backups() if backup.name == name]
    if not found:
        raise Unusable(f"There is no backup {name!r}. A newer one may have taken its place.")
    restore(folder, found[0])
    upgrade_file(folder, without_damaged=False)


def _last_entries(path: Path) -> list[tuple[int, bytes]]:
    """Of each world that has any. A world changes only by gaining an entry."""
    query = """SELECT key, CAST(summary AS BLOB) FROM worlds CROSS JOIN entries ON world = key
               AND seq = (SELECT max(seq) FROM entries WHERE world = key) ORDER BY key"""
    with open_for_reading(path) as connection:
        return connection.execute(query).fetchall()
