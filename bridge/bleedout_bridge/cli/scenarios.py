"""The `play` and `odds` commands. They import late, so that other commands start quickly."""

from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(metavar="FILE", help="A scenario, in YAML or JSON.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same random dice.")]


def play(file: File, as_json: AsJson = False, seed: Seed = None) -> None:
    """Play a scenario, and print what happened and why."""
    from bleedout_bridge.cli import scenario_runner

    raise typer.Exit(scenario_runner.play(file, as_json, seed))


def odds(file: File, as_json: AsJson = False, seed: Seed = None) -> None:
    """Play a scenario, then print each creature's chances from there."""
    from bleedout_bridge.cli import scenario_runner

    raise typer.Exit(scenario_runner.odds(file, as_json, seed))
