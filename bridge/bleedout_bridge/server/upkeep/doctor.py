"""Checks what a working set-up needs, and says how to fix what is missing."""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgpack
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from bleedout_bridge import VERSION
from bleedout_bridge.data.database import open_for_reading, require_never_made
from bleedout_bridge.data.errors import EXPECTED, Unusable, explain, explain_on_page
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.soundness import check_file
from bleedout_bridge.engine.storage.journal import stored_worlds
from bleedout_bridge.protocol import PROTOCOL
from bleedout_bridge.protocol.errors import Close
from bleedout_bridge.protocol.upkeep import Finding
from bleedout_bridge.server.access_token import NEW_TOKEN_ON_PAGE, VARIABLE, AccessToken
from bleedout_bridge.server.listening import is_listening, last_address
from bleedout_rules import RULESETS
from bleedout_rules.core.parsing import quote

from . import foundry


def findings(
    folder: DataFolder,
    port: int | None = None,
    foundry_data: Path | None = None,
    *,
    on_page: bool = False,
) -> list[Finding]:
    checks: dict[str, Callable[[], str]] = {
        "Data": lambda: _check_data(folder),
        "Rulesets": lambda: _check_rulesets(folder),
        "Token": lambda: _check_token(folder),
        "Port": lambda: _check_port(folder, port),
        "Module": lambda: _check_module(folder, foundry_data, on_page),
    }
    word = explain_on_page if on_page else explain
    return [_finding(name, check, word) for name, check in checks.items()]


def _finding(name: str, check: Callable[[], str], word: Callable[[Exception], str]) -> Finding:
    try:
        return Finding(check=name, ok=True, text=check())
    except EXPECTED as error:
        return Finding(check=name, ok=False, text=word(error))


def _check_data(folder: DataFolder) -> str:
    if not folder.database.exists():
        require_never_made(folder.database)
        return f"None yet. `bleedout serve` will make it in {folder.path}."
    worlds = check_file(folder.database)
    if not os.access(folder.database, os.W_OK):
        raise Unusable(f"{folder.database} cannot be written by this user.")
    backups = len(folder.backups_of("*"))
    return f"{folder.database} is sound. Worlds: {worlds}. Backups: {backups}."


def _check_rulesets(folder: DataFolder) -> str:
    problems = list(RULESETS.failures.values())
    problems += [
        f"The world {quote(world)} plays {quote(name)}, which is not available. "
        "Nothing of it is lost: it opens again once that ruleset is installed and loads."
        for world, name in _rulesets_played(folder).items()
        if name not in RULESETS
    ]
    if problems:
        raise Unusable(" ".join(problems))
    return f"Installed: {', '.join(RULESETS)}."


def _rulesets_played(folder: DataFolder) -> dict[str, str]:
    """Empty for data that cannot be read, which the first check has reported."""
    with suppress(Unusable, sqlite3.Error, ValueError, LookupError, TypeError):
        if folder.database.exists():
            with open_for_reading(folder.database) as connection:
                worlds = stored_worlds(connection).items()
                return {world: str(json.loads(state)["ruleset"]) for world, state in worlds}
    return {}


def _check_token(folder: DataFolder) -> str:
    if AccessToken(folder).override:
        return f"Set by {VARIABLE}."
    if not folder.token.exists():
        return "None yet. `bleedout serve` will make one."
    # On Windows the mode says nothing; the user's profile is what guards the file.
    if os.name == "posix" and folder.token.stat().st_mode & 0o077:
        raise Unusable(
            f"Other users can read {folder.token}.",
            in_terminal="Run `bleedout token --rotate`.",
            on_page=NEW_TOKEN_ON_PAGE,
        )
    AccessToken(folder).current()
    return f"Kept in {folder.token}."


def _check_port(folder: DataFolder, port: int | None) -> str:
    address = last_address(folder, port)
    port = urlsplit(address).port or 443
    if not is_listening(address):
        return f"Nothing is running at {address}. `bleedout serve` starts the service."
    if not folder.is_held():
        raise Unusable(
            f"Port {port} is taken by another program, or by a Bleedout with other data. "
            "Stop it, or choose another port with --port."
        )
    hello = {"type": "hello", "protocol": PROTOCOL, "token": AccessToken(folder).current()}
    try:
        with connect(f"ws{address.removeprefix('http')}ws", open_timeout=3, proxy=None) as service:
            service.send(msgpack.packb(hello))
            service.recv(timeout=10)
    except ConnectionClosed as closed:
        if closed.rcvd and closed.rcvd.code == Close.WRONG_TOKEN:
            raise Unusable(
                f"The service at {address} refuses this token. Check {VARIABLE}."
            ) from None
        raise Unusable(f"The service at {address} closed the connection: {closed}.") from None
    except (OSError, WebSocketException) as error:
        raise Unusable(f"{address} does not answer as Bleedout does: {error}.") from None
    return f"The service is running at {address} and accepts the token."


def _check_module(folder: DataFolder, foundry_data: Path | None, on_page: bool) -> str:
    try:
        data = foundry.find_data(foundry_data, folder)
    except Unusable:
        if foundry_data:
            raise
        advice = "" if on_page else " Name its folder with --foundry-data."
        return f"Not checked: no Foundry was found here.{advice}"
    installed = foundry.installed_version(data)
    if installed != VERSION:
        found = f"Version {installed} is" if installed else "It is not"
        raise Unusable(
            f"{found} installed in {data}, and the service is {VERSION}.",
            in_terminal="Install it from Bleedout's page, or run `bleedout install-module`.",
            on_page="Press Foundry module to install it.",
        )
    return f"Version {installed} is installed in {data}."
