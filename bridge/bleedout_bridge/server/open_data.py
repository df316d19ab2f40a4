"""The engine on the data file, which a job can take away from play for a while."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode

from bleedout_bridge.data.database import UpgradeBlocked
from bleedout_bridge.data.errors import EXPECTED, explain_on_page
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.migration import open_upgraded
from bleedout_bridge.data.progress import Listener
from bleedout_bridge.engine.engine import Engine
from bleedout_bridge.engine.forecasts import RunForecast
from bleedout_bridge.protocol.replies import Worlds
from bleedout_rules import RULESETS

log = structlog.get_logger()


class OpenData:
    def __init__(self, folder: DataFolder, run_forecast: RunForecast) -> None:
        self.folder = folder
        self.jobs = asyncio.Lock()
        """Held by each job on the file, so that they run one at a time."""
        self.engine: Engine | None = None
        self.problem: str | None = None
        """Why there is no engine, unless a job has the file."""
        self.is_upgrade_blocked = False
        self.waiting: list[Listener] = []
        """They hear how the job that has the file is getting on."""
        self._last_worlds = Worlds(rulesets=RULESETS.summaries())
        self._run_forecast = run_forecast
        self._file = ExitStack()
        self._in_play = asyncio.Event()
        self._in_play.set()
        self._playing: dict[ServerConnection, tuple[str, asyncio.Future[Any]]] = {}
        """Each with its world, and a future that is done when it has left."""

    def open(self) -> None:
        database = self._file.enter_context(open_upgraded(self.folder))
        self.engine, self.problem = Engine(database, self._run_forecast), None

    def try_to_open(self) -> None:
        """The page then shows the problem, and can put a backup in place."""
        self.is_upgrade_blocked = False
        try:
            self.open()
        except EXPECTED as error:
            self.problem = explain_on_page(error)
            self.is_upgrade_blocked = isinstance(error, UpgradeBlocked)
            log.error("The data cannot be opened", cause=self.problem)

    def close(self) -> None:
        self.engine = None
        self._file.close()

    async def wait_for_job(self, listener: Listener = lambda *_: None) -> None:
        self.waiting.append(listener)
        try:
            while not self._in_play.is_set():
                listener("", 0, 0)
                await self._in_play.wait()
        finally:
            self.waiting.remove(listener)

    def worlds(self) -> Worlds:
        """While a job has the file, as they were before it."""
        if not self._in_play.is_set():
            return self._last_worlds
        return self.engine.worlds() if self.engine else Worlds(rulesets=RULESETS.summaries())

    def is_in_use(self, world: str) -> bool:
        return any(name == world for name, _ in self._playing.values())

    @asynccontextmanager
    async def playing(self, connection: ServerConnection, world: str) -> AsyncIterator[None]:
        await self.wait_for_job()
        left = asyncio.get_running_loop().create_future()
        self._playing[connection] = world, left
        try:
            yield
        finally:
            del self._playing[connection]
            left.set_result(None)

    @asynccontextmanager
    async def out_of_play(self) -> AsyncIterator[None]:
        """Clients are disconnected. They come back by themselves, and hits wait meanwhile."""
        self._last_worlds = self.worlds()
        self._in_play.clear()
        try:
            leaving = [left for _, left in self._playing.values()]
            closing = [each.close(CloseCode.SERVICE_RESTART) for each in self._playing]
            await asyncio.gather(*closing, *leaving)
            self.close()
            try:
                yield
            finally:
                self.try_to_open()
        finally:
            self._in_play.set()
