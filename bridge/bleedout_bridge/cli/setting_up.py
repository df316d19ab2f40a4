"""The commands that set Bleedout up, and check the set-up."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option, echo

from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.progress import progress_bar
from bleedout_bridge.server.access_token import AccessToken
from bleedout_bridge.server.listening import last_address, pairing_string
from bleedout_bridge.server.upkeep import foundry

from .options import Data, FoundryData
from .terminal import write_lines


def install_module(
    foundry_data: FoundryData = None,
    zip_file: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Write a zip for a hosted Foundry.")
    ] = None,
    data: Data = None,
) -> None:
    """Install the Foundry module, or write it as a zip."""
    if zip_file:
        foundry.write_zip(zip_file)
        echo(f"Wrote {zip_file}. Unpack it into Data/modules/bleedout on the Foundry server.")
    if foundry_data or not zip_file:
        target = foundry.install_module(foundry.find_data(foundry_data, DataFolder.at(data)))
        echo(f"Installed the module in {target}.")
        echo("Restart Foundry, then enable Bleedout under Manage Modules in your world.")


def token(
    data: Data = None,
    rotate: Annotated[
        bool, Option("--rotate", help="Make a new token and disconnect every client.")
    ] = False,
) -> None:
    """Print the pairing string."""
    folder = DataFolder.at(data)
    secret = AccessToken(folder).rotate() if rotate else AccessToken(folder).current()
    echo(pairing_string(last_address(folder), secret))


def run_doctor(
    data: Data = None,
    port: Annotated[int | None, Option(min=1, max=65535, metavar="N")] = None,
    foundry_data: FoundryData = None,
) -> None:
    """Check the data, the token, the port and the installed module."""
    from bleedout_bridge.server.upkeep import doctor

    with progress_bar():
        findings = doctor.findings(DataFolder.at(data), port, foundry_data)
    lines = (f"{'ok' if each.ok else 'PROBLEM':9}{each.check}: {each.text}" for each in findings)
    write_lines(sys.stdout, lines)
    raise typer.Exit(0 if all(each.ok for each in findings) else 1)
