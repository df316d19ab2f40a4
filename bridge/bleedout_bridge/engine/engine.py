"""The engine's way in: a hello opens a world for a client, who then sends it frames."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import structlog
from pydantic import ValidationError

from bleedout_bridge.protocol.errors import Close, HelloRefused, MissingRuleset, Rejected
from bleedout_bridge.protocol.replies import WorldName, Worlds
from bleedout_bridge.protocol.requests import Hello
from bleedout_rules import RULESETS, InvalidInput

from .client import Client
from .forecasts import RunForecast
from .open_world import OpenWorld, Send
from .storage.journal import has_had_step, last_played, stored_worlds
from .world.state import WorldState
from .world.world import World

log = structlog.get_logger()


class Engine:
    def __init__(self, database: sqlite3.Connection, run_forecast: RunForecast) -> None:
        """`database` has the tables of `schema.sql`, and an `isolation_level` of None."""
        self._database = database
        self._run_forecast = run_forecast
        self._open_worlds = WeakValueDictionary[str, OpenWorld]()
        """A world stays in memory for as long as a client has it, or is waiting for it."""

    def worlds(self) -> Worlds:
        worlds = [
            WorldName(
                id=name,
                title=state.title,
                ruleset=state.ruleset,
                last_played=last_played(self._database, name),
            )
            for name, state in self._states()
        ]
        return Worlds(worlds=worlds, rulesets=RULESETS.summaries())

    def first_run(self) -> tuple[bool, bool]:
        """Whether a Foundry world has been paired, and whether one has had a hit."""
        tables = [name for name, state in self._states() if state.clock.time is not None]
        return bool(tables), any(has_had_step(self._database, name, "damage") for name in tables)

    def _states(self) -> Iterator[tuple[str, WorldState]]:
        """Those that can be read."""
        for name, stored in stored_worlds(self._database).items():
            with suppress(ValidationError):
                yield name, WorldState.model_validate_json(stored)

    @asynccontextmanager
    async def connect(self, name: str, hello: Hello, send: Send) -> AsyncIterator[Client]:
        """Sends the welcome, or raises HelloRefused. The caller has checked the token."""
        open_world = self._open_worlds.setdefault(name, OpenWorld())
        async with open_world.lock:
            world = open_world.world = open_world.world or await self._open(name, hello)
            member = await open_world.join(world, send, is_table=hello.role == "table")
        log.info("Connected", world=name, role=hello.role)
        client = Client(member, open_world, world, self._run_forecast)
        try:
            yield client
        finally:
            client.close()

    async def _open(self, name: str, hello: Hello) -> World:
        try:
            return await World.open(self._database, name, hello.ruleset, hello.title)
        except InvalidInput as error:
            raise HelloRefused(Close.BAD_HELLO, str(error)) from None
        except MissingRuleset as error:
            log.error("A world's ruleset is missing", world=name, cause=str(error))
            raise HelloRefused(Close.WORLD_UNREADABLE, str(error)) from None
        except Rejected as error:
            raise HelloRefused(Close.TOO_MANY, str(error)) from None
        except Exception as error:
            log.error("A world could not be opened", world=name, exc_info=error)
            reason = "This world's data could not be read or written. See the service's log."
            raise HelloRefused(Close.WORLD_UNREADABLE, reason) from None
