"""Opens the SQLite file, and refuses one that it must not touch."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from bleedout_bridge.errors import Unusable

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Bled")
DURABLE = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"


class Damaged(Unusable):
    """A file that is not, or is no longer, Bleedout's database."""


@contextmanager
def open_for_writing(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.exists():
        _create(path)
    # Reading every page takes as long as the journal is, so it is spared for a file that
    # nothing has touched since we closed it.
    seal = path.with_suffix(".seal")
    untouched = seal.exists() and seal.read_bytes() == _fingerprint(path)
    verify(path, thoroughly=not untouched)
    seal.unlink(missing_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(DURABLE)
        yield connection
    with suppress(OSError):
        seal.write_bytes(_fingerprint(path))


@contextmanager
def open_for_reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Safe while a service is writing."""
    if not path.is_file():
        raise Unusable(f"There is no Bleedout data at {path}.")
    try:
        # SQLite refuses the host name that `as_uri` makes of a Windows network path.
        uri = f"file:{quote(bytes(path), safe='')}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            _check_format(connection, path)
            yield connection
    except sqlite3.OperationalError as error:
        raise Unusable(f"{path} could not be used: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise _damaged(path, str(error)) from None


def verify(path: Path, *, thoroughly: bool = True) -> None:
    with open_for_reading(path) as connection:
        if thoroughly:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise _damaged(path, verdict.splitlines()[-1])


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID:
        raise _damaged(path, "it is not a Bleedout file")
    if version > FORMAT:
        raise Unusable(
            f"{path} was written by a newer Bleedout (format {version}; this one reads {FORMAT}). "
            "It has been left untouched. Upgrade Bleedout to open it."
        )
    connection.execute("SELECT count(*) FROM worlds").fetchone()


def _damaged(path: Path, cause: str) -> Damaged:
    return Damaged(
        f"{path} is damaged ({cause}). It has been left untouched. "
        "`bleedout restore FILE` puts a backup in its place."
    )


def _create(path: Path) -> None:
    """Whole or not at all, so that a crash cannot leave a file that looks damaged."""
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size:
        # SQLite would play it into the new file, and so ruin both.
        raise Unusable(
            f"{path} is missing, but {log.name} beside it holds its latest entries. "
            "Put the file back, or move that one away too to start afresh."
        )
    unfinished = path.with_suffix(".new")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(unfinished)) as connection:
        connection.executescript(
            f"BEGIN; {schema} PRAGMA application_id={APPLICATION_ID}; "
            f"PRAGMA user_version={FORMAT}; COMMIT;"
        )
    unfinished.replace(path)


def _fingerprint(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
