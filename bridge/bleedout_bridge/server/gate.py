"""Lets in those who say hello with the token, and tells everyone else nothing."""

import asyncio
from collections import deque
from time import monotonic

import structlog
from pydantic import TypeAdapter
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from bleedout_bridge import limits
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol import PROTOCOL
from bleedout_bridge.protocol.codec import unpack, validate
from bleedout_bridge.protocol.replies import Close
from bleedout_bridge.protocol.requests import Hello
from bleedout_bridge.server.token import Token, same_token

HELLO = TypeAdapter(Hello)
FREE_FAILURES = 10
FAILURE_WINDOW_SECONDS = 60
FAILURE_PAUSE_SECONDS = 0.05

log = structlog.get_logger()


class TurnedAway(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        self.code = code
        # A close frame has room for 123 bytes.
        self.reason = reason.encode()[:120].decode(errors="ignore")


class Gate:
    def __init__(self, token: Token) -> None:
        self._token = token
        self._silent: dict[ServerConnection, None] = {}
        self._failures: deque[float] = deque(maxlen=FREE_FAILURES)
        self._turnstile = asyncio.Lock()

    async def admit(self, connection: ServerConnection) -> Hello:
        try:
            fields = unpack(await self._first_frame(connection))
            if fields.get("type") != "hello":
                raise TurnedAway(Close.BAD_HELLO, "The first message must be a hello.")
            await self._check_token(connection, fields.get("token"))
            if fields.get("protocol") != PROTOCOL:
                raise TurnedAway(Close.OTHER_PROTOCOL, f"This service speaks protocol {PROTOCOL}.")
            return validate(HELLO, fields)
        except Rejected as error:
            raise TurnedAway(Close.BAD_HELLO, str(error)) from None

    async def _first_frame(self, connection: ServerConnection) -> bytes | str:
        # The longest silent makes room, so that a crowd of them cannot keep the GM out.
        if len(self._silent) >= limits.STRANGERS:
            longest = next(iter(self._silent))
            del self._silent[longest]
            longest.transport.abort()
        self._silent[connection] = None
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                return await connection.recv()
        except TimeoutError:
            raise TurnedAway(Close.SILENT, "No hello came.") from None
        finally:
            self._silent.pop(connection, None)

    async def _check_token(self, connection: ServerConnection, offered: object) -> None:
        """Tries are judged one at a time, and after many failures slowly. None is ever barred."""
        async with self._turnstile:
            waited_for = connection.state is State.OPEN
            if waited_for and isinstance(offered, str):
                if same_token(offered, self._token.current()):
                    return
                now = monotonic()
                crowded = len(self._failures) == FREE_FAILURES
                if crowded and now - self._failures[0] < FAILURE_WINDOW_SECONDS:
                    await asyncio.sleep(FAILURE_PAUSE_SECONDS)
                else:
                    log.warning("A client gave a wrong token", client=connection.remote_address[0])
                self._failures.append(now)
        raise TurnedAway(Close.WRONG_TOKEN, "Wrong token.")
