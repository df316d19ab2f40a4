"""The commands for a GM with no terminal: the app, and its start at log-in."""

import asyncio
import json
import time
from contextlib import suppress
from enum import StrEnum
from http.client import HTTPException
from typing import Annotated
from urllib.request import ProxyHandler, build_opener

from typer import Option, echo

from bleedout_bridge import VERSION
from bleedout_bridge.data.errors import EXPECTED, AlreadyRunning, Unusable, explain_on_page
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.access_token import AccessToken
from bleedout_bridge.server.browser import open_in_browser, show_failure
from bleedout_bridge.server.listening import DEFAULT_PORT, Listening, is_listening, last_address
from bleedout_bridge.server.upkeep import autostart

from .options import Data, Port

START_SECONDS = 120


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
        show_failure(explain_on_page(error))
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
        # If it cannot, the old entry stays, and that is no reason not to play.
        with suppress(*EXPECTED):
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
                show(address)
                return _require_this_version(address)
            time.sleep(0.2)
    raise Unusable(
        f"Another Bleedout is using {token.folder.path}, and does not answer.",
        on_page="It may be busy with a large world. Try again in a few minutes.",
    )


def _require_this_version(address: str) -> None:
    """Or a GM who opens a newer app would take the older one's page for it."""
    running = VERSION
    with (
        suppress(OSError, HTTPException, ValueError, LookupError),
        build_opener(ProxyHandler({})).open(f"{address}health", timeout=10) as health,
    ):
        running = json.load(health)["version"]
    if running != VERSION:
        raise Unusable(
            f"Bleedout {running} is still running, and this is {VERSION}. "
            "Press Quit on its page, then open this one again."
        )


def set_autostart(switch: Switch, port: Port = DEFAULT_PORT, data: Data = None) -> None:
    """Start Bleedout when you log in, or stop doing so."""
    if switch is Switch.ON:
        autostart.turn_on(autostart.start_command(DataFolder.at(data), port))
        echo("Bleedout will start when you log in. `bleedout app` shows its page.")
    else:
        autostart.turn_off()
        echo("Bleedout will not start when you log in.")
