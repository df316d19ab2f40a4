"""Runs a long job on the data in a process of its own, since a thread would slow every hit."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from time import monotonic
from typing import TypeVar

from bleedout_bridge.data.errors import EXPECTED, Unusable, explain_on_page
from bleedout_bridge.data.progress import Listener, reporting_to

Result = TypeVar("Result")
REPORT_SECONDS = 0.1


async def run_job(job: Callable[[], Result], listener: Listener | None = None) -> Result:
    """Raises Unusable. Cancelling it kills the job, so a job must be whole or not at all."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, theirs))
    with theirs:
        process.start()
    try:
        while True:
            kind, value = await asyncio.to_thread(ours.recv)
            if kind == "failed":
                raise Unusable(value)
            if kind == "done":
                result: Result = value
                return result
            if listener:
                listener(*value)
    except EOFError:
        raise Unusable("The job stopped before it was done. See the service's log.") from None
    finally:
        process.kill()
        process.join()


def set_up_worker() -> None:
    """Ctrl-C is the service's to handle, and a worker must not outlive even a killed service."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _work(job: Callable[[], object], parent: "Connection[object, object]") -> None:
    set_up_worker()
    next_report = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal next_report
        if monotonic() >= next_report:
            next_report = monotonic() + REPORT_SECONDS
            parent.send(("progress", (stage, done, total)))

    try:
        with reporting_to(report):
            parent.send(("done", job()))
    except EXPECTED as error:
        parent.send(("failed", explain_on_page(error)))
