"""Runs a scenario file for the command line, and gives the exit status."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bleedout_bridge.cli.terminal import write_lines
from bleedout_bridge.scenario import account, chances
from bleedout_bridge.scenario.document import Unreadable, read_document
from bleedout_bridge.scenario.playing import Playthrough
from bleedout_bridge.scenario.reading import read_scenario

HOLDS, DOES_NOT_HOLD, UNREADABLE = range(3)


def play(file: Path, as_json: bool, seed: int | None) -> int:
    return _run(file, seed, account.json_lines if as_json else account.account)


def odds(file: Path, as_json: bool, seed: int | None) -> int:
    def report(playthrough: Playthrough) -> Iterator[str]:
        for _ in playthrough.steps():
            pass
        if playthrough.finished:
            found = chances.work_out(playthrough.game)
            yield from (
                [chances.as_json(found)] if as_json else chances.comparison(playthrough.game, found)
            )

    return _run(file, seed, report)


def _run(file: Path, seed: int | None, report: Callable[[Playthrough], Iterator[str]]) -> int:
    try:
        playthrough = Playthrough(read_scenario(read_document(file)), seed)
        write_lines(sys.stdout, report(playthrough))
    except Unreadable as error:
        place = f"{file}, line {error.line}" if error.line else file
        write_lines(sys.stderr, [f"{place}: {error}"])
        return UNREADABLE
    write_lines(
        sys.stderr,
        (
            f"{file}, line {step.line}: Step {step.number}: {cause}"
            for step, cause in playthrough.failures
        ),
    )
    return DOES_NOT_HOLD if playthrough.failures else HOLDS
