"""Answers one client's requests, in order. No request, however bad, ends the connection."""

import asyncio
import sqlite3
from collections.abc import Awaitable

import structlog
from pydantic import BaseModel, TypeAdapter

from bleedout_bridge.protocol import limits, requests
from bleedout_bridge.protocol.codec import pack, unpack, validate
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Failure, LastInjuries, Pong, ScenarioReply
from bleedout_bridge.protocol.steps import ClockStep
from bleedout_rules import InvalidInput

from .forecasts import RunForecast, forecast
from .house_rules import describe_ruleset
from .open_world import Member, OpenWorld
from .world.history import read_history, read_outcome, read_sources
from .world.scenario_export import write_scenario
from .world.world import World

REQUEST: TypeAdapter[requests.Request] = TypeAdapter(requests.Request)

log = structlog.get_logger()


class Client:
    def __init__(
        self, member: Member, open_world: OpenWorld, world: World, run_forecast: RunForecast
    ) -> None:
        self._member = member
        self._open_world = open_world
        self._world = world
        self._run_forecast = run_forecast
        self._forecasts: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        self._open_world.leave(self._member)
        for task in self._forecasts:
            task.cancel()

    async def receive(self, frame: bytes | str) -> None:
        """Returns once the reply is sent, except that a forecast is sent whenever it is ready."""
        request_id = None
        try:
            fields = unpack(frame)
            request_id = fields.get("id")
            await self._dispatch(validate(REQUEST, fields))
        except Exception as error:
            self._fail(request_id, error)

    async def _dispatch(self, request: requests.Request) -> None:
        world, send = self._world, self._member.send
        if isinstance(request, requests.Ping):
            send(pack(Pong(id=request.id)))
            return
        async with self._open_world.lock:
            match request:
                case requests.HistoryQuery():
                    send(pack(await read_history(world, request)))
                case requests.OutcomeQuery():
                    send(pack(await read_outcome(world, request)))
                case requests.SourcesQuery():
                    send(pack(await read_sources(world, request)))
                case requests.ScenarioQuery():
                    text = await write_scenario(world, request.who)
                    send(pack(ScenarioReply(id=request.id, text=text)))
                case requests.LastInjuriesQuery():
                    key = world.state.last_injury_table
                    table = world.injury_data.table_with_texts(key) if key else None
                    send(pack(LastInjuries(id=request.id, injuries=table)))
                case requests.RulesetQuery():
                    send(pack(describe_ruleset(world, request)))
                case _ if isinstance(request, requests.Forecast):
                    self._start_forecast(request)
                case _:
                    self._check_lease(request)
                    answer = await world.change(request)
                    send(answer.frame)
                    if answer.update:
                        self._open_world.tell_others(self._member, answer.update)

    def _check_lease(self, request: requests.Change) -> None:
        """A tab that has lost the lease may resend a clock report that is now out of date."""
        lacks_lease = self._member.is_table and self._member is not self._open_world.lease_holder
        if not (lacks_lease and isinstance(request, requests.Command)):
            return
        if any(isinstance(step, ClockStep) and not step.past for step in request.steps):
            raise Rejected("conflict", "Only the table that holds the lease reports the clock.")

    def _start_forecast(self, query: requests.Forecast) -> None:
        if len(self._forecasts) >= limits.FORECASTS:
            raise Rejected("limit", f"{limits.FORECASTS} forecasts are under way: wait for one.")
        reply = forecast(self._run_forecast, self._world, query)
        task = asyncio.create_task(self._send_when_ready(query.id, reply))
        self._forecasts.add(task)
        task.add_done_callback(self._forecasts.discard)

    async def _send_when_ready(self, request_id: str, reply: Awaitable[BaseModel]) -> None:
        try:
            self._member.send(pack(await reply))
        except Exception as error:
            self._fail(request_id, error)

    def _fail(self, request_id: object, error: Exception) -> None:
        if isinstance(error, sqlite3.Error):
            log.error("The data file failed", world=self._world.name, cause=str(error))
            error = Rejected(
                "storage", f"The service could not use its data file ({error}). Nothing changed."
            )
        elif isinstance(error, InvalidInput):
            error = Rejected("invalid", str(error))
        elif not isinstance(error, Rejected):
            log.error("A request failed", world=self._world.name, exc_info=error)
            error = Rejected("internal", "A fault in Bleedout: see its log. Nothing changed.")
        named = request_id if isinstance(request_id, str) else None
        self._member.send(pack(Failure(id=named, code=error.code, message=str(error))))
