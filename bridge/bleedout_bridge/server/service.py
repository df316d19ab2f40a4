"""The running service, from opening its data to a clean stop."""

import asyncio
import errno
import gc
import signal
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import NoReturn

import structlog
from websockets.asyncio.server import Server, serve

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.progress import progress_bar
from bleedout_bridge.protocol import limits
from bleedout_rules import RULESETS

from .access_token import AccessToken
from .authentication import GuardedConnection
from .automatic_backups import back_up_at_stop, back_up_during_play
from .connections import Connections
from .forecast_process import ForecastProcess
from .listening import Listening
from .logs import configure_logs
from .open_data import OpenData
from .pages import Pages
from .upkeep.files import remove_scratch_files

# A table that has gone silent loses its lease within the sum of these.
PING_SECONDS = 5
PONG_SECONDS = 15
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP")

log = structlog.get_logger()


def run_service(
    token: AccessToken,
    listening: Listening,
    ready: Callable[[str], None],
    *,
    unattended: bool = False,
) -> None:
    """Runs until it is told to stop. `ready` gets the address once clients can connect.

    With no terminal to say things on, it logs to a file, and its page tells of unusable data.
    """
    folder = token.folder
    with folder.held():
        configure_logs(folder.log if unattended else None)
        listening.check(token.current())
        remove_scratch_files(folder)
        with (
            closing(ForecastProcess()) as forecasts,
            closing(OpenData(folder, forecasts.run)) as data,
        ):
            with progress_bar():
                (data.try_to_open if unattended else data.open)()
            # A command makes many objects and few cycles. By default, looking for those takes a
            # tenth of a large command's time.
            gc.freeze()
            gc.set_threshold(20_000)
            asyncio.run(_run(data, token, listening, ready))
        if not (folder.is_demo or data.problem):
            back_up_at_stop(folder)
    log.info("Stopped")


async def _run(
    data: OpenData,
    token: AccessToken,
    listening: Listening,
    ready: Callable[[str], None],
) -> None:
    folder, connections = data.folder, Connections(data, token, listening)
    stop, loop = connections.stop, asyncio.get_running_loop()
    _on_stop_signal(lambda *_: loop.call_soon_threadsafe(stop.set))

    async with await _listen(connections, Pages(token), listening) as server:
        address = listening.address(next(iter(server.sockets)).getsockname()[1])
        folder.address.write_text(address, encoding="utf-8")
        tasks = [asyncio.create_task(_repeat(connections.drop_old_tokens, seconds=0.5))]
        if not folder.is_demo:
            hourly = _repeat(lambda: back_up_during_play(data), seconds=3600)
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
        GuardedConnection.drop_unused()


def _on_stop_signal(handler: Callable[..., object] | signal.Handlers) -> None:
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        # `nohup` keeps a program running by having it ignore its terminal's closing.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handler)


async def _listen(connections: Connections, pages: Pages, listening: Listening) -> Server:
    try:
        return await serve(
            connections.serve,
            listening.host,
            listening.port,
            create_connection=GuardedConnection,
            ssl=listening.tls(),
            process_request=pages.answer,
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
                f"Port {listening.port} is already in use, perhaps by another Bleedout.",
                in_terminal="Stop that program, or choose another port with --port.",
                on_page="Close that program or restart the computer, then open Bleedout again.",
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
