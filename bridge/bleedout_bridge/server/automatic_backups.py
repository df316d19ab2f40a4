"""The backups that the service takes by itself."""

import asyncio
import sqlite3
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT

import structlog

from bleedout_bridge.data.backups import back_up_if_due, is_backup_due
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.progress import progress_bar

FAILED = "The backup failed, and the older ones are kept"

log = structlog.get_logger()


async def back_up_during_play(folder: DataFolder) -> None:
    """In another process, since checking the copy in a thread would slow every hit."""
    if not await asyncio.to_thread(is_backup_due, folder):
        return
    # -P keeps the working folder off the import path.
    command = ["-P", "-m", "bleedout_bridge", "backup", "--automatic", "--data", folder.path]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *map(str, command), stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
    )
    try:
        output, _ = await process.communicate()
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    report = output.decode(errors="replace").strip()
    if process.returncode:
        log.error(FAILED, cause=report)
    else:
        log.info("Backed up", report=report)


def back_up_at_stop(folder: DataFolder) -> None:
    try:
        with progress_bar():
            backup = back_up_if_due(folder)
    except (OSError, sqlite3.Error, Unusable) as error:
        log.error(FAILED, cause=str(error))
    else:
        if backup:
            log.info("Backed up", file=str(backup))
