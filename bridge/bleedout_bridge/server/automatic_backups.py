"""The backups that the service takes by itself."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import structlog

from bleedout_bridge.data.backups import back_up_if_due, is_backup_due
from bleedout_bridge.data.errors import EXPECTED, explain
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.progress import progress_bar

from .job_process import run_job
from .open_data import OpenData

log = structlog.get_logger()


async def back_up_during_play(data: OpenData) -> None:
    async with data.jobs:
        with _logging_failure():
            if not data.problem and await asyncio.to_thread(is_backup_due, data.folder):
                _log(await run_job(partial(back_up_if_due, data.folder)))


def back_up_at_stop(folder: DataFolder) -> None:
    with _logging_failure(), progress_bar():
        _log(back_up_if_due(folder))


def _log(backup: Path | None) -> None:
    if backup:
        log.info("Backed up", file=str(backup))


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except EXPECTED as error:
        log.error("The backup failed, and the older ones are kept", cause=explain(error))
