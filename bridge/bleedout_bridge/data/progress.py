"""How a long job says how far it has come."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]
"""Takes what is being done, how much of it is done, and how much there is."""


def unreported(stage: str, done: int, total: int) -> None:
    """The progress of a job that nobody watches."""


def reporting(progress: Progress, stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(stage, done, total)
        yield item


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on standard error if that is a terminal, and wiped when the job ends."""
    if not sys.stderr.isatty():
        yield unreported
        return
    from rich import console, progress

    terminal = console.Console(stderr=True)
    with progress.Progress(console=terminal, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total, visible=True
        )
