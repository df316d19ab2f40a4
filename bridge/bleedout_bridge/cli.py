"""The `bleedout` command."""

import asyncio
import io
import os
import sqlite3
import stat
import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option, echo

from bleedout_bridge import VERSION, demo, doctor, foundry, transfer
from bleedout_bridge.errors import Rejected, Unusable
from bleedout_bridge.scenario.commands import odds, play
from bleedout_bridge.server.listening import DEFAULT_PORT, Listening, pairing_string
from bleedout_bridge.server.service import run_service
from bleedout_bridge.server.token import Token
from bleedout_bridge.storage import backups
from bleedout_bridge.storage.database import open_for_reading, open_for_writing
from bleedout_bridge.storage.folder import DataFolder
from bleedout_bridge.storage.journal import Journal, stored_worlds
from bleedout_bridge.world.report import write_scenario
from bleedout_bridge.world.world import World
from bleedout_rules.ruleset import RulesetName

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Data = Annotated[
    Path | None,
    Option(envvar="BLEEDOUT_DATA", metavar="DIR", help="The data folder, if not the usual one."),
]
FoundryData = Annotated[Path | None, Option(metavar="DIR", help="Foundry's user data folder.")]
ANY_PORT = "0 picks a free port."

WELCOME = """\
Bleedout is running. Your pairing string is

    {pairing}

In Foundry, enable the Bleedout module and paste the string when it asks.
Or open it in a browser for the panel alone. Keep it from your players.
Press Ctrl-C to stop."""
WELCOME_IN_A_LOG = "Bleedout is running at {address}. `bleedout token` prints the pairing string."


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="bleedout")
    except (Unusable, Rejected) as error:
        sys.exit(f"Error: {error}")
    except sqlite3.Error as error:
        sys.exit(f"Error: the data file could not be used: {error}.")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror}.")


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


@app.command()
def serve(
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", envvar="BLEEDOUT_PORT", help=ANY_PORT)
    ] = DEFAULT_PORT,
    data: Data = None,
    host: Annotated[str, Option(help="Beyond loopback, it needs TLS or a proxy.")] = "127.0.0.1",
    cert: Annotated[Path | None, Option(help="A PEM certificate, for TLS.")] = None,
    key: Annotated[Path | None, Option(help="Its private key.")] = None,
    url: Annotated[str | None, Option(help="The https address that browsers use.")] = None,
    behind_proxy: Annotated[
        bool, Option("--behind-proxy", help="A reverse proxy at --url provides TLS.")
    ] = False,
) -> None:
    """Run the service."""
    folder = DataFolder.at(data)

    def ready(address: str) -> None:
        if _output_is_a_log():
            echo(WELCOME_IN_A_LOG.format(address=address))
        else:
            echo(WELCOME.format(pairing=pairing_string(address, Token(folder).current())))

    run_service(folder, Listening(host, port, cert, key, url, behind_proxy), ready)


def _output_is_a_log() -> bool:
    output = os.fstat(sys.stdout.fileno())
    to_systemd = os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return to_systemd or stat.S_ISREG(output.st_mode)


@app.command(name="demo")
def run_demo(
    ruleset: RulesetName = "birthright",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help=ANY_PORT)] = 0,
    browser: Annotated[bool, Option(help="Open the panel in your browser.")] = True,
) -> None:
    """Open the panel on a sample party in mid-fight. Nothing is kept."""
    with tempfile.TemporaryDirectory(prefix="bleedout-demo-") as scratch:
        folder = DataFolder.at(Path(scratch))
        demo.set_scene(folder, ruleset)

        def ready(address: str) -> None:
            link = f"{pairing_string(address, Token(folder).current())}&world={demo.WORLD}"
            echo(f"The demo is at\n\n    {link}\n\nPress Ctrl-C to stop.")
            if browser:
                # A browser in the terminal would block until it is closed.
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)

        run_service(folder, Listening(port=port), ready)


@app.command()
def install_module(
    foundry_data: FoundryData = None,
    zip_file: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Write a zip for a hosted Foundry.")
    ] = None,
) -> None:
    """Install the Foundry module, or write it as a zip."""
    if zip_file:
        foundry.write_zip(zip_file)
        echo(f"Wrote {zip_file}. Unpack it into Data/modules/bleedout on the Foundry server.")
    if foundry_data or not zip_file:
        target = foundry.install_module(foundry.find_data(foundry_data))
        echo(f"Installed the module in {target}.")
        echo("Restart Foundry, then enable Bleedout under Manage Modules in your world.")


app.command()(play)
app.command()(odds)


@app.command()
def token(
    data: Data = None,
    rotate: Annotated[
        bool, Option("--rotate", help="Make a new token and disconnect every client.")
    ] = False,
) -> None:
    """Print the pairing string."""
    folder = DataFolder.at(data)
    secret = Token(folder).rotate() if rotate else Token(folder).current()
    echo(pairing_string(doctor.last_address(folder), secret))


@app.command(name="doctor")
def run_doctor(
    data: Data = None,
    port: Annotated[int | None, Option(min=1, max=65535, metavar="N")] = None,
    foundry_data: FoundryData = None,
) -> None:
    """Check the data, the token, the port and the installed module."""
    healthy = True
    for name, check in doctor.checks(DataFolder.at(data), port, foundry_data).items():
        try:
            echo(f"ok       {name}: {check()}")
        except Unusable as error:
            healthy = False
            echo(f"PROBLEM  {name}: {error}")
    raise typer.Exit(0 if healthy else 1)


@app.command()
def backup(
    file: Annotated[Path | None, Argument(help="By default, in the data's backups.")] = None,
    data: Data = None,
) -> None:
    """Copy every world to one file. Safe while the service runs."""
    folder = DataFolder.at(data)
    target = file if file and not file.is_dir() else backups.dated(file or folder.backups, "manual")
    backups.back_up(folder.database, target)
    echo(f"Backed up to {target}.")


@app.command()
def restore(file: Path, data: Data = None) -> None:
    """Put a backup in place of the present data, which is kept. Stop the service first."""
    replaced = backups.restore(DataFolder.at(data), file)
    echo(f"Restored {file}." + (f" The data that it replaced is {replaced}." if replaced else ""))


@app.command()
def export(
    world: Annotated[str, Argument(help="The world's id.")],
    file: Annotated[Path | None, Argument(help="By default, standard output.")] = None,
    creature: Annotated[
        str | None, Option(help="Write this creature's history as a scenario: its name or id.")
    ] = None,
    data: Data = None,
) -> None:
    """Write a world, history and all, as JSON. Safe while the service runs."""
    if file and file.exists():
        raise Unusable(f"{file} already exists. Choose another name.")
    with open_for_reading(DataFolder.at(data).database) as database:
        # One read transaction, so that a running service cannot change the world half-way.
        database.execute("BEGIN")
        if Journal.find(database, world) is None:
            known = ", ".join(map(repr, stored_worlds(database))) or "none"
            raise Unusable(f"There is no world {world!r}. The worlds here are: {known}.")
        if creature is None:
            text = transfer.export_world(database, world)
        else:
            text = asyncio.run(_scenario(database, world, creature))
    if file:
        file.write_text(text, encoding="utf-8")
        echo(f"Wrote {file}.")
    else:
        echo(text, nl=False)


async def _scenario(database: sqlite3.Connection, name: str, creature: str) -> str:
    world = await World.open(database, name, "birthright", None)
    named = [who for who, record in world.records.items() if record.profile.name == creature]
    if len(named) > 1 and creature not in world.records:
        raise Unusable(f"Several creatures have that name. Give one's id: {named}.")
    who = named[0] if named and creature not in world.records else creature
    return await write_scenario(world, who)


@app.command(name="import")
def import_world(
    file: Path,
    name: Annotated[str | None, Option("--as", metavar="ID", help="Another id for it.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace a world with that id, after a backup.")
    ] = False,
    data: Data = None,
) -> None:
    """Read a world that `export` wrote. Stop the service first."""
    folder = DataFolder.at(data)
    exported = transfer.read_export(file)
    name = name or exported.id
    with folder.held(), open_for_writing(folder.database) as database:
        if Journal.find(database, name):
            if not replace:
                raise Unusable(f"There is a world {name!r} already. Use --as ID or --replace.")
            backups.back_up(folder.database, backups.dated(folder.backups, "before-import"))
        transfer.import_world(database, exported, name)
    echo(f"Imported {name!r} with {len(exported.entries)} journal entries.")
