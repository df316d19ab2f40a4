"""Writes files that are private, and whole or absent."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bleedout_bridge.data.errors import Unusable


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
