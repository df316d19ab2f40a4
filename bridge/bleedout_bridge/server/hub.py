"""Takes each connection from the gate to its world's room."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog
from pydantic import ValidationError
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from bleedout_bridge.engine.storage.journal import stored_worlds
from bleedout_bridge.engine.world.state import WorldState
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.errors import MissingRuleset, Rejected
from bleedout_bridge.protocol.replies import Close, WorldName, Worlds
from bleedout_bridge.protocol.requests import Hello
from bleedout_bridge.server.forecasts import Forecaster
from bleedout_bridge.server.gate import Gate, TurnedAway
from bleedout_bridge.server.room import Client, Room
from bleedout_bridge.server.session import Session
from bleedout_bridge.server.token import Token, same_token
from bleedout_rules import RULESETS
from bleedout_rules.core.model import InvalidInput

log = structlog.get_logger()


class Hub:
    def __init__(self, database: sqlite3.Connection, token: Token) -> None:
        self.forecaster = Forecaster()
        self._database = database
        self._token = token
        self._gate = Gate(token)
        self._rooms: dict[str, Room] = {}
        self._admitted: dict[ServerConnection, str] = {}

    async def serve(self, connection: ServerConnection) -> None:
        try:
            hello = await self._gate.admit(connection)
            if len(self._admitted) >= limits.CONNECTIONS:
                raise TurnedAway(Close.TOO_MANY, f"{limits.CONNECTIONS} clients are connected.")
            self._admitted[connection] = hello.token
            if hello.world is None:
                await connection.send(pack(self._worlds()))
            else:
                await self._visit(connection, hello, hello.world)
        except TurnedAway as refusal:
            await connection.close(refusal.code, refusal.reason)
        except ConnectionClosed:
            pass
        finally:
            self._admitted.pop(connection, None)

    async def drop_old_tokens(self) -> None:
        token = self._token.current()
        stale = [each for each, used in self._admitted.items() if not same_token(used, token)]
        if stale:
            log.info("The token was changed", disconnected=len(stale))
        await asyncio.gather(*(each.close(Close.WRONG_TOKEN, "Wrong token.") for each in stale))

    async def _visit(self, connection: ServerConnection, hello: Hello, name: str) -> None:
        client = Client(connection, is_table=hello.role == "table")
        with self._room(name) as room:
            try:
                async with room.turn:
                    world = room.world = room.world or await self._open(name, hello)
                    await room.welcome(client, world)
                log.info("Connected", world=name, role=hello.role)
                await Session(client, room, world, self.forecaster).run()
            finally:
                room.leave(client)

    @contextmanager
    def _room(self, name: str) -> Iterator[Room]:
        """A world stays in memory for as long as anyone is in its room."""
        room = self._rooms.setdefault(name, Room())
        room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            if room.visitors == 0:
                del self._rooms[name]

    async def _open(self, name: str, hello: Hello) -> World:
        try:
            return await World.open(self._database, name, hello.ruleset, hello.title)
        except InvalidInput as error:
            raise TurnedAway(Close.BAD_HELLO, str(error)) from None
        except MissingRuleset as error:
            log.error("A world's ruleset is missing", world=name, cause=str(error))
            raise TurnedAway(Close.WORLD_UNREADABLE, str(error)) from None
        except Rejected as error:
            raise TurnedAway(Close.TOO_MANY, str(error)) from None
        except Exception as error:
            log.error("A world could not be opened", world=name, exc_info=error)
            reason = "This world's data could not be read or written. See the service's log."
            raise TurnedAway(Close.WORLD_UNREADABLE, reason) from None

    def _worlds(self) -> Worlds:
        worlds = []
        for name, stored in stored_worlds(self._database).items():
            with suppress(ValidationError):
                state = WorldState.model_validate_json(stored)
                worlds.append(WorldName(id=name, title=state.title, ruleset=state.ruleset))
        return Worlds(worlds=worlds, rulesets=RULESETS.summaries())
