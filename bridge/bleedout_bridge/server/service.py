"""The running service, from opening its data to a clean stop."""

import asyncio
import errno
import signal
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from typing import NoReturn

import structlog
from websockets.asyncio.server import Server, serve

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.migration import open_upgraded
from bleedout_bridge.data.progress import progress_bar
from bleedout_bridge.engine.engine import Engine
from bleedout_bridge.protocol import limits
from bleedout_rules import RULESETS

from .access_token import AccessToken
from .authentication import GuardedConnection
from .automatic_backups import back_up_at_stop, back_up_during_play
from .connections import Connections
from .forecast_process import ForecastProcess
from .listening import Listening
from .logs import configure_logs
from .pages import Pages

# A table that has gone silent loses its lease within the sum of these.
PING_SECONDS = 5
PONG_SECONDS = 15
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP")

log = structlog.get_logger()


def run_service(
    token: AccessToken, listening: Listening, ready: Callable[[str], None], *, backs_up: bool = True
) -> None:
    """Runs until it is told to stop. `ready` gets the address once clients can connect."""
    configure_logs()
    folder = token.folder
    with folder.held(), ExitStack() as held:
        listening.check(token.current())
        with progress_bar():
            database = held.enter_context(open_upgraded(folder))
        with closing(ForecastProcess()) as forecasts:
            connections = Connections(Engine(database, forecasts.run), token)
            asyncio.run(_run(connections, folder, listening, ready, backs_up))
        if backs_up:
            back_up_at_stop(folder)
    log.info("Stopped")


async def _run(
    connections: Connections,
    folder: DataFolder,
    listening: Listening,
    ready: Callable[[str], None],
    backs_up: bool,
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    _on_stop_signal(lambda *_: loop.call_soon_threadsafe(stop.set))

    async with await _listen(connections, listening) as server:
        address = listening.address(next(iter(server.sockets)).getsockname()[1])
        folder.address.write_text(address, encoding="utf-8")
        tasks = [asyncio.create_task(_repeat(connections.drop_old_tokens, seconds=0.5))]
        if backs_up:
            hourly = _repeat(lambda: back_up_during_play(folder), seconds=3600)
            tasks.append(asyncio.create_task(hourly))
        for name, cause in RULESETS.failures.items():
            log.error("A ruleset failed to load", ruleset=name, cause=cause)
        log.info("Listening", address=address, data=str(folder.path))
        ready(address)
        await stop.wait()
        # A second Ctrl-C would otherwise call into a loop that has closed.
        _on_stop_signal(signal.SIG_IGN)
        for task in tasks:
            task.cancel()


def _on_stop_signal(handler: Callable[..., object] | signal.Handlers) -> None:
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        # `nohup` keeps a program running by having it ignore its terminal's closing.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handler)


async def _listen(connections: Connections, listening: Listening) -> Server:
    try:
        return await serve(
            connections.serve,
            listening.host,
            listening.port,
            create_connection=GuardedConnection,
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


async def _repeat(task: Callable[[], Awaitable[None]], seconds: float) -> NoReturn:
    while True:
        try:
            await task()
        except (OSError, Unusable) as error:
            log.error("A routine task failed", cause=str(error))
        await asyncio.sleep(seconds)
