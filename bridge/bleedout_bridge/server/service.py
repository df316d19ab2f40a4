"""The running service, from opening its data to a clean stop."""

import asyncio
import errno
import signal
import sqlite3
from collections.abc import Awaitable, Callable
from typing import NoReturn

import structlog
from websockets.asyncio.server import Server, serve

from bleedout_bridge import limits
from bleedout_bridge.errors import Unusable
from bleedout_bridge.server.hub import Hub
from bleedout_bridge.server.listening import Listening
from bleedout_bridge.server.logs import configure_logs
from bleedout_bridge.server.pages import Pages
from bleedout_bridge.server.token import Token
from bleedout_bridge.storage.backups import back_up_if_due
from bleedout_bridge.storage.database import open_for_writing
from bleedout_bridge.storage.folder import DataFolder

# A table that has gone silent gives up its lease within these two spans.
PING_SECONDS = 5
PONG_SECONDS = 15
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")

log = structlog.get_logger()


def run_service(token: Token, listening: Listening, ready: Callable[[str], None]) -> None:
    """Runs until it is told to stop. `ready` gets the address once clients can connect."""
    configure_logs()
    folder = token.folder
    with folder.held():
        listening.check(token.current())
        with open_for_writing(folder.database) as database:
            asyncio.run(_run(database, token, listening, ready))
    log.info("Stopped")


async def _run(
    database: sqlite3.Connection, token: Token, listening: Listening, ready: Callable[[str], None]
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    _on_stop_signal(lambda *_: loop.call_soon_threadsafe(stop.set))

    hub, folder = Hub(database, token), token.folder
    async with await _listen(hub, listening) as server:
        address = listening.address(next(iter(server.sockets)).getsockname()[1])
        folder.address.write_text(address, encoding="utf-8")
        chores = [
            asyncio.create_task(_repeat(hub.drop_old_tokens, seconds=0.5)),
            asyncio.create_task(_repeat(lambda: _back_up(folder), seconds=3600)),
        ]
        log.info("Listening", address=address, data=str(folder.path))
        ready(address)
        await stop.wait()
        # A second Ctrl-C would otherwise call into a loop that has closed.
        _on_stop_signal(signal.SIG_IGN)
        for chore in chores:
            chore.cancel()
    hub.forecaster.close()


def _on_stop_signal(handler: Callable[..., object] | signal.Handlers) -> None:
    for name in STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handler)


async def _listen(hub: Hub, listening: Listening) -> Server:
    try:
        return await serve(
            hub.serve,
            listening.host,
            listening.port,
            ssl=listening.tls(),
            process_request=Pages().answer,
            compression=None,
            server_header=None,
            max_size=limits.FRAME_BYTES,
            max_queue=4,
            open_timeout=limits.HELLO_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            close_timeout=1,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unusable(
                f"Port {listening.port} is already in use, perhaps by another Bleedout. "
                "Stop that program, or choose another port with --port."
            ) from None
        place = f"{listening.host}, port {listening.port}"
        raise Unusable(f"Cannot listen on {place}: {error.strerror}.") from None


async def _back_up(folder: DataFolder) -> None:
    if backup := await asyncio.to_thread(back_up_if_due, folder):
        log.info("Backed up", file=str(backup))


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> NoReturn:
    while True:
        try:
            await chore()
        except (OSError, Unusable) as error:
            log.error("A routine task failed", cause=str(error))
        await asyncio.sleep(seconds)
