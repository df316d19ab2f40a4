"""The `bleedout` command. Each command imports what is slow to load only when it runs."""

import io
import sqlite3
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer
from typer import Option, echo

from bleedout_bridge import VERSION
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.protocol.errors import Rejected
from bleedout_rules import InvalidInput

from . import data, serving, setting_up
from .scenarios import odds, play
from .terminal import write_lines

COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serving.serve,
    "demo": serving.run_demo,
    "install-module": setting_up.install_module,
    "play": play,
    "odds": odds,
    "token": setting_up.token,
    "doctor": setting_up.run_doctor,
    "backup": data.backup,
    "restore": data.restore,
    "export": data.export,
    "import": data.import_world,
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for name, command in COMMANDS.items():
    app.command(name)(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="bleedout")
    except (Unusable, Rejected, InvalidInput) as error:
        _fail(str(error))
    except UnicodeEncodeError as error:
        _fail(f"{error.object!r} is not UTF-8 text.")
    except sqlite3.Error as error:
        _fail(f"the data file could not be used: {error}.")
    except OSError as error:
        _fail(f"{error.filename or 'a file'}: {error.strerror}.")


def _fail(cause: str) -> NoReturn:
    write_lines(sys.stderr, [f"Error: {cause}"])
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
