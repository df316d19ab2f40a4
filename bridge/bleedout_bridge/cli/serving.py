"""The commands that run the service."""

import asyncio
import sys
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.access_token import AccessToken
from bleedout_bridge.server.browser import open_in_browser
from bleedout_bridge.server.listening import DEFAULT_PORT, Listening, pairing_string
from bleedout_rules.installed import DEFAULT_RULESET, RULESETS

from .options import ANY_PORT, Data, Port

WELCOME = """\
Bleedout is running. Your pairing string is

    {pairing}

In Foundry, enable the Bleedout module and paste the string when it asks.
Or open it in a browser for the panel alone. Keep it from your players.
Press Ctrl-C to stop."""
WELCOME_IN_A_LOG = "Bleedout is running at {address} (`bleedout token` prints the pairing string)."


def serve(
    port: Port = DEFAULT_PORT,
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
    from bleedout_bridge.server.service import run_service

    token = AccessToken(DataFolder.at(data))

    def ready(address: str) -> None:
        # Output that goes anywhere but a terminal may be kept in a log that others read.
        if sys.stdout.isatty():
            echo(WELCOME.format(pairing=pairing_string(address, token.current())))
        else:
            echo(WELCOME_IN_A_LOG.format(address=address))

    run_service(token, Listening(host, port, cert, key, url, behind_proxy), ready)


def run_demo(
    ruleset: Annotated[str, Option(metavar="NAME", help="The ruleset to play.")] = DEFAULT_RULESET,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help=ANY_PORT)] = 0,
    browser: Annotated[bool, Option(help="Open the panel in your browser.")] = True,
) -> None:
    """Open the panel on a sample party in mid-fight. Nothing is kept."""
    from bleedout_bridge.server.service import run_service

    from . import demo

    with tempfile.TemporaryDirectory(prefix="bleedout-demo-") as scratch:
        folder = DataFolder(Path(scratch), is_demo=True)
        demo.make_world(folder, RULESETS.named(ruleset))
        # The link is always printed, so its token must open nothing but this demo.
        token = AccessToken(folder, override="")

        def ready(address: str) -> None:
            link = f"{pairing_string(address, token.current())}&world={demo.WORLD}"
            echo(f"The demo is at\n\n    {link}\n\nPress Ctrl-C to stop.")
            if browser:
                # A browser in the terminal would block until it is closed.
                asyncio.get_running_loop().run_in_executor(None, open_in_browser, link)

        run_service(token, Listening(port=port), ready)
