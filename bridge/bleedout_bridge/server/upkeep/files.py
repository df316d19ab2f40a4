"""Carries a file between the page and the service, in parts, so that its size costs no memory."""

import asyncio
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from websockets.asyncio.server import ServerConnection

from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.progress import Listener
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.upkeep import FilePart

PART_BYTES = 1 << 19
SCRATCH = "transfer-"


@contextmanager
def scratch_file(folder: DataFolder) -> Iterator[Path]:
    """Beside the data, since the system's temporary folder may be small, or in memory."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=folder.path) as scratch:
        yield Path(scratch, "file")


def remove_scratch_files(folder: DataFolder) -> None:
    """Those of a service that was killed. The caller holds the folder."""
    for scratch in folder.path.glob(f"{SCRATCH}*/file"):
        shutil.rmtree(scratch.parent, ignore_errors=True)


async def send_file(connection: ServerConnection, file: Path) -> None:
    with await asyncio.to_thread(file.open, "rb") as content:
        while data := content.read(PART_BYTES):
            await connection.send(pack(FilePart(data=data)))


async def receive_file(
    connection: ServerConnection, file: Path, size: int, report: Listener
) -> None:
    with await asyncio.to_thread(file.open, "wb") as content:
        while content.tell() < size:
            report("Sending", content.tell(), size)
            content.write(await connection.recv(decode=False))
