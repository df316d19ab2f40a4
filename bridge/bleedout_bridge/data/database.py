"""Opens the SQLite file, and refuses one that it must not touch."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from bleedout_bridge.engine.storage.journal import SCHEMA

from .errors import Unusable
from .folder import DataFolder, whole_file

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Bled")
DURABLE = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
SMALLEST_PAGE = 512
RESTORE_ON_PAGE = "Under Backups, restore the newest one."
LOG_START = b"\x37\x7f\x06"


class Damaged(Unusable):
    """A file that is not, or is no longer, Bleedout's database."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} is damaged: {cause}. It has been left untouched.",
            in_terminal=_restore_advice(path),
            on_page=RESTORE_ON_PAGE,
        )
        self.cause = cause


class UpgradeBlocked(Unusable):
    """A file of an older format, which can be upgraded only without its damaged worlds."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} cannot be upgraded: {cause}. It has been left untouched, so the older "
            "Bleedout can still open it.",
            in_terminal="`bleedout upgrade --without-damaged` goes on with the other worlds, and "
            f"keeps the whole file as a backup. {_restore_advice(path)}",
            on_page="Go on with the other worlds, or restore a backup from before the damage.",
        )


@contextmanager
def open_for_writing(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.exists():
        _create(path)
    # Checking every page is slow for a long journal, so it is skipped if the file's size and
    # time are as they were when we closed it.
    stamp = path.with_suffix(".seal")
    with open_for_reading(path) as reader:
        if not (stamp.exists() and stamp.read_bytes() == _fingerprint(path)):
            check_pages(reader, "quick_check")
    stamp.unlink(missing_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(DURABLE)
        with _log_in_use(connection, path):
            yield connection
    with suppress(OSError):
        stamp.write_bytes(_fingerprint(path))


@contextmanager
def open_for_reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One unchanging view of the data, even while a service is writing."""
    require_data(path)
    # SQLite would take such a file for a new one, and delete the log beside it.
    if path.stat().st_size < SMALLEST_PAGE:
        raise Damaged(path, "it is empty or cut short")
    _require_log(path)
    try:
        # SQLite refuses the host name that `as_uri` makes of a Windows network path.
        uri = f"file:{quote(bytes(path), safe='')}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            connection.execute("BEGIN")
            _check_format(connection, path)
            yield connection
    except sqlite3.OperationalError as error:
        raise Unusable(f"{path} could not be used: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Damaged(path, str(error)) from None


@contextmanager
def copying(source: Path, target: Path) -> Iterator[Path]:
    """Gives a copy of the database and its log in one file, which then becomes `target`."""
    with whole_file(target) as unfinished:
        with open_for_reading(source) as original, closing(sqlite3.connect(unfinished)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        yield unfinished


def back_up_unchecked(folder: DataFolder, kind: str) -> Path:
    """Backs up what is committed, so a transaction can call it last, once it is sure to succeed.

    The copy is not checked, because the change to come may be what repairs a damaged world.
    """
    with copying(folder.database, target := folder.new_backup(kind)):
        return target


def require_data(path: Path) -> None:
    if not path.is_file():
        raise Unusable(f"There is no Bleedout data at {path}.")


def require_never_made(path: Path) -> None:
    """For a file that is not there: raises if its log or its backups show that it once was."""
    _require_no_log(path)
    if DataFolder(path.parent).backups_of("*"):
        raise Unusable(
            f"{path} is missing, so Bleedout would start afresh.",
            in_terminal=_restore_advice(path),
            on_page=RESTORE_ON_PAGE,
        )


def stored_format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def check_pages(connection: sqlite3.Connection, pragma: str) -> None:
    (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def log_marker(path: Path) -> Path:
    """This file exists for as long as the log may hold entries that the database does not."""
    return path.with_suffix(".open")


@contextmanager
def _log_in_use(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    # This changes nothing, but it is a write, so from now on the log is never empty.
    connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
    log_marker(path).touch()
    try:
        yield
    finally:
        # On a full disk the log stays, and so must its marker.
        with suppress(sqlite3.OperationalError):
            _, logged, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if logged == moved >= 0:
                log_marker(path).unlink(missing_ok=True)


def _has_log(path: Path) -> bool:
    """SQLite ignores a log that lacks its header."""
    try:
        with Path(f"{path}-wal").open("rb") as log:
            return log.read(len(LOG_START)) == LOG_START
    except FileNotFoundError:
        return False


def _require_log(path: Path) -> None:
    if not _has_log(path) and log_marker(path).exists():
        go_on = f"To go on without those entries, delete {log_marker(path)}."
        raise Unusable(
            f"Bleedout did not stop cleanly, and {path}-wal, which held its latest entries, "
            "is missing or damaged. Put that file back if you have it.",
            in_terminal=f"{_restore_advice(path)} {go_on}",
            on_page=f"{RESTORE_ON_PAGE} {go_on}",
        )


def _require_no_log(path: Path) -> None:
    """SQLite would apply the log to a new file, and so ruin both."""
    if _has_log(path):
        raise Unusable(
            f"{path} is missing, but {path.name}-wal beside it holds its latest entries. "
            "Put the file back, or move that one away too to start afresh."
        )


def _restore_advice(path: Path) -> str:
    folder = DataFolder(path.parent)
    whole = folder.backups_of("automatic", "manual", "before")[-1:]
    advice = (
        f'`bleedout restore "{whole[0]}"` puts the newest backup in its place.'
        if whole
        else "If you have a backup, `bleedout restore FILE` puts it in its place."
    )
    newest = folder.backups_of("automatic", "manual", "before", "partial")[-1:]
    if newest != whole:
        advice += f" {newest[0]} is newer, but holds only the worlds that were not damaged."
    return advice


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    version = stored_format(connection)
    if application != APPLICATION_ID or version < 1:
        raise Damaged(path, "it is not a Bleedout file")
    if version > FORMAT:
        raise Unusable(
            f"{path} was written by a newer Bleedout (format {version}; this one reads {FORMAT}). "
            "It has been left untouched. Upgrade Bleedout to open it."
        )
    connection.execute("SELECT count(*) FROM worlds").fetchone()


def _create(path: Path) -> None:
    """Whole or not at all, so that a crash cannot leave a file that looks damaged."""
    _require_no_log(path)
    log_marker(path).unlink(missing_ok=True)
    with whole_file(path) as unfinished, closing(sqlite3.connect(unfinished)) as connection:
        connection.executescript(
            f"BEGIN; {SCHEMA} PRAGMA application_id={APPLICATION_ID}; "
            f"PRAGMA user_version={FORMAT}; COMMIT;"
        )


def _fingerprint(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
