"""How a long job says how far it has come. Outside `progress_bar`, nothing is shown."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

Item = TypeVar("Item")
_update_bar: ContextVar[Callable[..., None] | None] = ContextVar("update_bar", default=None)


def report(stage: str, done: int, total: int) -> None:
    if update := _update_bar.get():
        update(description=stage, completed=done, total=total)


def reporting(stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done, total)
        yield item


@contextmanager
def progress_bar() -> Iterator[None]:
    """Drawn on standard error if that is a terminal, and wiped when the job ends."""
    if not sys.stderr.isatty():
        yield
        return
    from rich import console, progress

    terminal = console.Console(stderr=True)
    with progress.Progress(console=terminal, transient=True, redirect_stdout=False) as bar:
        earlier = _update_bar.set(
            partial(bar.update, bar.add_task("", visible=False), visible=True)
        )
        try:
            yield
        finally:
            _update_bar.reset(earlier)
