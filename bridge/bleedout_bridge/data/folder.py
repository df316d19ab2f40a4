"""The data folder: where each file is, who is using it, and how a file is written whole."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from .errors import AlreadyRunning, Unusable


@dataclass(frozen=True)
class DataFolder:
    path: Path
    is_demo: bool = False
    """It is deleted when the service stops."""

    @classmethod
    def at(cls, path: Path | None) -> "DataFolder":
        path = (path or user_data_path("Bleedout", appauthor=False)).expanduser().absolute()
        if path.is_file():
            raise Unusable(f"{path} is a file. Give the folder that holds the data.")
        return cls(path)

    @property
    def database(self) -> Path:
        return self.path / "bleedout.sqlite3"

    @property
    def token(self) -> Path:
        return self.path / "token"

    @property
    def address(self) -> Path:
        """Holds the address at which the service last ran."""
        return self.path / "address"

    @property
    def foundry_data(self) -> Path:
        """Holds the folder into which the page last installed the module."""
        return self.path / "foundry-data"

    @property
    def log(self) -> Path:
        return self.path / "bleedout.log"

    @property
    def tickets(self) -> Path:
        return self.path / "tickets"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    def backups_of(self, *kinds: str) -> list[Path]:
        """Oldest first."""
        found = (path for kind in kinds for path in self.backups.glob(f"{kind}-*.sqlite3"))
        return sorted(found, key=lambda path: path.stat().st_mtime_ns)

    def finished_backups(self) -> list[Path]:
        """Oldest first."""
        return self.backups_of("automatic", "manual", "before", "replaced", "partial")

    def new_backup(self, kind: str, place: Path | None = None) -> Path:
        """A dated name that no file has yet."""
        place = place or self.backups
        place.mkdir(exist_ok=True)
        moment = time.strftime("%Y-%m-%d-%H%M%S")
        path, copy = place / f"{kind}-{moment}.sqlite3", 1
        while path.exists():
            copy += 1
            path = path.with_stem(f"{kind}-{moment}-{copy}")
        return path

    def make(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def held(self) -> Iterator[None]:
        """The operating system frees the lock when its process ends, however that happens."""
        self.make()
        lock = FileLock(self.path / "lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise AlreadyRunning(
                f"Bleedout is already running on the data in {self.path}. Stop it first."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def is_held(self) -> bool:
        try:
            with self.held():
                return False
        except AlreadyRunning:
            return True


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Gives a file to write, which only its owner can read. It becomes `target` on success."""
    if not target.parent.is_dir():
        raise Unusable(f"There is no folder {target.parent}.")
    descriptor, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    os.close(descriptor)
    unfinished = Path(name)
    try:
        yield unfinished
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def require_absent(target: Path) -> None:
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
