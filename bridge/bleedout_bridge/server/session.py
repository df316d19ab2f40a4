"""Answers one client's requests, in order. No request, however bad, ends the connection."""

import asyncio
import sqlite3
from collections.abc import Awaitable

import structlog
from pydantic import BaseModel, TypeAdapter

from bleedout_bridge.engine.world.history import read_history, read_outcome
from bleedout_bridge.engine.world.report import write_scenario
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol import limits, requests
from bleedout_bridge.protocol.care import OddsQuery
from bleedout_bridge.protocol.clock import ClockStep
from bleedout_bridge.protocol.codec import pack, unpack, validate
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Failure, Pong, ScenarioReply
from bleedout_bridge.server.forecasts import Forecaster
from bleedout_bridge.server.room import Client, Room

REQUEST: TypeAdapter[requests.Request] = TypeAdapter(requests.Request)

log = structlog.get_logger()


class Session:
    def __init__(self, client: Client, room: Room, world: World, forecaster: Forecaster) -> None:
        self._client = client
        self._room = room
        self._world = world
        self._forecaster = forecaster
        self._forecasts: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            async for frame in self._client.connection:
                await self._answer(frame)
                # Frames that are already here are read without waiting, so others need a chance.
                await asyncio.sleep(0)
        finally:
            for forecast in self._forecasts:
                forecast.cancel()

    async def _answer(self, frame: bytes | str) -> None:
        request_id = None
        try:
            fields = unpack(frame)
            request_id = fields.get("id")
            await self._dispatch(validate(REQUEST, fields))
        except Exception as error:
            self._fail(request_id, error)

    async def _dispatch(self, request: requests.Request) -> None:
        world, send = self._world, self._client.send
        if isinstance(request, requests.Ping):
            send(pack(Pong(id=request.id)))
            return
        async with self._room.turn:
            match request:
                case requests.HistoryQuery():
                    send(pack(await read_history(world, request)))
                case requests.OutcomeQuery():
                    send(pack(await read_outcome(world, request)))
                case requests.ScenarioQuery():
                    text = await write_scenario(world, request.who)
                    send(pack(ScenarioReply(id=request.id, text=text)))
                case OddsQuery() | requests.RecoveryQuery():
                    self._start_forecast(request)
                case _:
                    self._check_lease(request)
                    answer = await world.change(request)
                    send(answer.frame)
                    if answer.news:
                        self._room.tell_others(self._client, answer.news)

    def _check_lease(self, request: requests.Change) -> None:
        """A tab that has lost the lease may send again a report that is by now out of date."""
        if not isinstance(request, requests.Command) or not self._room.stands_by(self._client):
            return
        if any(isinstance(step, ClockStep) and not step.past for step in request.steps):
            raise Rejected("conflict", "Only the table that holds the lease reports the clock.")

    def _start_forecast(self, query: OddsQuery | requests.RecoveryQuery) -> None:
        if len(self._forecasts) >= limits.FORECASTS:
            raise Rejected("limit", f"{limits.FORECASTS} forecasts are under way: wait for one.")
        forecast = self._forecaster.forecast(self._world, query)
        task = asyncio.create_task(self._send_when_ready(query.id, forecast))
        self._forecasts.add(task)
        task.add_done_callback(self._forecasts.discard)

    async def _send_when_ready(self, request_id: str, reply: Awaitable[BaseModel]) -> None:
        try:
            self._client.send(pack(await reply))
        except Exception as error:
            self._fail(request_id, error)

    def _fail(self, request_id: object, error: Exception) -> None:
        if isinstance(error, sqlite3.Error):
            log.error("The data file failed", world=self._world.name, cause=str(error))
            error = Rejected(
                "storage", f"The service could not use its data file ({error}). Nothing changed."
            )
        elif not isinstance(error, Rejected):
            log.error("A request failed", world=self._world.name, exc_info=error)
            error = Rejected("internal", "A fault in Bleedout: see its log. Nothing changed.")
        named = request_id if isinstance(request_id, str) else None
        self._client.send(pack(Failure(id=named, code=error.code, message=str(error))))
