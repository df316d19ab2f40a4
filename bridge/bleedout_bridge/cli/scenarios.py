"""The `play` and `odds` commands. They import late, so that other commands start quickly."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from .terminal import write_lines

HOLDS, DOES_NOT_HOLD, UNREADABLE = range(3)
File = Annotated[Path, typer.Argument(metavar="FILE", help="A scenario, in YAML or JSON.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same random dice.")]


def play(file: File, as_json: AsJson = False, seed: Seed = None) -> None:
    """Play a scenario, and print what happened and why."""
    from bleedout_bridge.scenario.account import account, json_lines

    _run(file, seed, json_lines if as_json else account)


def odds(file: File, as_json: AsJson = False, seed: Seed = None) -> None:
    """Play a scenario, then print each creature's chances from there."""
    from bleedout_bridge.scenario.chances import report

    _run(file, seed, partial(report, as_json=as_json))


def _contents(file: Path) -> bytes:
    from bleedout_bridge.scenario.document import Unreadable
    from bleedout_bridge.scenario.limits import FILE_BYTES

    try:
        with file.open("rb") as stream:
            return stream.read(FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from None


def _run(file: Path, seed: int | None, report: Callable[..., Iterator[str]]) -> NoReturn:
    from bleedout_bridge.scenario.document import Unreadable, read_document
    from bleedout_bridge.scenario.playing import Playthrough
    from bleedout_bridge.scenario.reading import read_scenario

    try:
        playthrough = Playthrough(read_scenario(read_document(_contents(file))), seed)
        write_lines(sys.stdout, report(playthrough))
    except Unreadable as error:
        place = f"{file}, line {error.line}" if error.line else file
        write_lines(sys.stderr, [f"{place}: {error}"])
        raise typer.Exit(UNREADABLE) from None
    for step, cause in playthrough.failures:
        write_lines(sys.stderr, [f"{file}, line {step.line}: Step {step.number}: {cause}"])
    raise typer.Exit(DOES_NOT_HOLD if playthrough.failures else HOLDS)
