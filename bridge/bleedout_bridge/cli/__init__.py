"""The `bleedout` command. Each command imports what is slow to load only when it runs."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Option, echo

from bleedout_bridge import VERSION
from bleedout_bridge.data.errors import EXPECTED, explain

from . import data, serving, setting_up
from .app import run_app, set_autostart
from .scenarios import odds, play
from .terminal import write_lines

COMMANDS: dict[str, Callable[..., None]] = {
    "app": run_app,
    "serve": serving.serve,
    "autostart": set_autostart,
    "demo": serving.run_demo,
    "install-module": setting_up.install_module,
    "play": play,
    "odds": odds,
    "token": setting_up.token,
    "doctor": setting_up.run_doctor,
    "backup": data.backup,
    "restore": data.restore,
    "upgrade": data.upgrade,
    "export": data.export,
    "import": data.import_world,
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for name, command in COMMANDS.items():
    app.command(name)(command)


def main() -> None:
    # On Windows, a program with no console has no streams.
    if sys.stdout is None or sys.stderr is None:
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="bleedout")
    except EXPECTED as error:
        write_lines(sys.stderr, [f"Error: {explain(error)}"])
        sys.exit(1)


def _show_version(asked: bool) -> None:
    if asked:
        echo(VERSION)
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[
        bool, Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Injury, trauma and bleed-out automation for Foundry VTT."""
