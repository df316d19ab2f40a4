"""The commands for a GM with no terminal: the app, and its start at log-in."""

import asyncio
import html
import os
import sys
import tempfile
import time
import webbrowser
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from bleedout_bridge.data.errors import EXPECTED, AlreadyRunning, Unusable, explain
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.access_token import AccessToken
from bleedout_bridge.server.listening import DEFAULT_PORT, Listening, is_listening, last_address
from bleedout_bridge.server.upkeep import autostart

from .options import Data, Port

START_SECONDS = 120
FAILURE_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bleedout</title>
<body style="max-width: 60ch; margin: 10vh auto; padding: 1em; font: 16px/1.5 system-ui">
<h1>Bleedout could not start</h1><p>{}</p></body></html>"""


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def run_app(
    port: Port = DEFAULT_PORT,
    data: Data = None,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
) -> None:
    """Start the service and show its page, or show the page of the one that is running."""
    try:
        _start_or_show(AccessToken(DataFolder.at(data)), port, browser)
    except EXPECTED as error:
        # There may be no terminal to print it on.
        with tempfile.NamedTemporaryFile("wb", suffix=".html", delete=False) as page:
            page.write(FAILURE_PAGE.format(html.escape(explain(error))).encode(errors="replace"))
        open_in_browser(Path(page.name).as_uri())
        raise


def _start_or_show(token: AccessToken, port: int, browser: bool) -> None:
    from bleedout_bridge.server.service import run_service

    def show(address: str) -> None:
        if browser:
            # Other users of this computer can read a browser's arguments, so the token stays out.
            open_in_browser(f"{address}#ticket={token.new_ticket()}")

    def ready(address: str) -> None:
        echo(f"Bleedout is running at {address} (its page has a Quit button).")
        # A newer app, or one that was moved, takes the place of the one that starts at log-in.
        if token.folder == DataFolder.at(None) and autostart.is_on():
            autostart.turn_on(autostart.start_command(token.folder, port))
        asyncio.get_running_loop().run_in_executor(None, show, address)

    # The other one may be starting, or may be stopping and about to free the data.
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        try:
            return run_service(token, Listening(port=port), ready, unattended=True)
        except AlreadyRunning:
            if is_listening(address := last_address(token.folder)):
                return show(address)
            time.sleep(0.2)
    raise Unusable(f"Another Bleedout is using {token.folder.path}, and does not answer.")


def open_in_browser(link: str) -> None:
    if getattr(sys, "frozen", False):
        # PyInstaller points this at the app's own libraries, which would break a browser.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    webbrowser.open(link)


def set_autostart(switch: Switch, port: Port = DEFAULT_PORT, data: Data = None) -> None:
    """Start Bleedout when you log in, or stop doing so."""
    if switch is Switch.ON:
        autostart.turn_on(autostart.start_command(DataFolder.at(data), port))
        echo("Bleedout will start when you log in. `bleedout app` shows its page.")
    else:
        autostart.turn_off()
        echo("Bleedout will not start when you log in.")
