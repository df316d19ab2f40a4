"""How a long job says how far it has come. Outside `reporting_to`, nobody hears of it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, int, int], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: int, total: int) -> None:
    if listener := _listener.get():
        listener(stage, done, total)


def reporting(stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done, total)
        yield item


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    earlier = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(earlier)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Drawn on standard error if that is a terminal, and wiped when the job ends."""
    if not sys.stderr.isatty():
        yield
        return
    from rich import console, progress

    terminal = console.Console(stderr=True)
    with progress.Progress(console=terminal, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)

        def draw(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total, visible=True)

        with reporting_to(draw):
            yield
