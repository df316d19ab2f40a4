"""Checked copies of the whole database, safe to take while the service runs."""

from datetime import date
from pathlib import Path

from bleedout_bridge.errors import Unusable
from bleedout_bridge.progress import Progress, unreported
from bleedout_bridge.soundness import check_file
from bleedout_bridge.storage.database import Damaged, copying, log_marker, open_for_reading
from bleedout_bridge.storage.files import require_absent
from bleedout_bridge.storage.folder import DataFolder

KEPT_NEWEST = 3
KEPT_DAYS = 5


def back_up(source: Path, target: Path, progress: Progress = unreported) -> None:
    """The copy appears only if every row of it is sound."""
    require_absent(target)
    with copying(source, target) as copy:
        try:
            check_file(copy, progress)
        except Damaged as damage:
            raise Damaged(source, damage.cause) from None


def is_backup_due(folder: DataFolder) -> bool:
    """Only new entries call for one, so that idle days never push the useful copies out."""
    last_entries = _last_entries(folder.database)
    kept = folder.backups_of("automatic")
    try:
        return last_entries != (_last_entries(kept[-1]) if kept else [])
    except Unusable:
        return True


def back_up_if_due(folder: DataFolder, progress: Progress = unreported) -> Path | None:
    if not is_backup_due(folder):
        return None
    for abandoned in folder.backups.glob("automatic-*.part*"):
        abandoned.unlink(missing_ok=True)
    target = folder.new_backup("automatic")
    back_up(folder.database, target, progress)
    copies = folder.backups_of("automatic")
    last_of_each_day = {date.fromtimestamp(copy.stat().st_mtime): copy for copy in copies}
    kept = {target, *copies[-KEPT_NEWEST:], *list(last_of_each_day.values())[-KEPT_DAYS:]}
    for old in set(copies) - kept:
        old.unlink()
    return target


def restore(folder: DataFolder, backup: Path, progress: Progress = unreported) -> Path | None:
    """Returns where the data that it replaced now is."""
    with folder.held():
        incoming = folder.database.with_suffix(".restored")
        incoming.unlink(missing_ok=True)
        try:
            back_up(backup, incoming, progress)
        except Damaged as damage:
            raise Unusable(
                f"{backup} is damaged, or is no backup: {damage.cause}. Nothing has changed. "
                "For a world that `export` wrote, use `bleedout import`."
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


def _last_entries(path: Path) -> list[tuple[str, str]]:
    """Of each world that has any. A world changes only by gaining an entry."""
    query = """SELECT worlds.id, summary FROM worlds CROSS JOIN entries ON world = worlds.key
               AND seq = (SELECT max(seq) FROM entries WHERE world = worlds.key) ORDER BY key"""
    with open_for_reading(path) as connection:
        return connection.execute(query).fetchall()
