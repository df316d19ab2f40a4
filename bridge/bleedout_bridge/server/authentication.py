"""Admits a client whose hello has the token. Any other learns nothing."""

import asyncio
from collections import deque
from time import monotonic
from typing import ClassVar, cast
from weakref import WeakSet

import structlog
from pydantic import TypeAdapter
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from bleedout_bridge.protocol import PROTOCOL, limits
from bleedout_bridge.protocol.codec import unpack, validate
from bleedout_bridge.protocol.errors import Close, HelloRefused, Rejected
from bleedout_bridge.protocol.requests import Hello

from .access_token import UNGUESSABLE_LENGTH, AccessToken, same_token

HELLO = TypeAdapter(Hello)
LOGGED_FAILURES = 10
LOG_WINDOW_SECONDS = 60
SHORT_TOKEN_PAUSE_SECONDS = 0.05

log = structlog.get_logger()


class GuardedConnection(ServerConnection):
    """Frames may be large, so a client without the token is dropped before it can send one."""

    is_admitted = False
    _received = 0
    _all: ClassVar[WeakSet["GuardedConnection"]] = WeakSet()

    @classmethod
    def drop_unused(cls) -> None:
        """Browsers open spare connections, which would hold up a service that is stopping."""
        for connection in cls._all:
            if not connection._received:
                connection.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._all.add(self)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self.is_admitted or self._received <= limits.BYTES_BEFORE_ADMISSION:
            super().data_received(data)
        else:
            self.transport.abort()


class Authenticator:
    def __init__(self, token: AccessToken) -> None:
        self._token = token
        self._awaiting_hello: dict[ServerConnection, None] = {}
        self._logged_failures: deque[float] = deque(maxlen=LOGGED_FAILURES)
        self._short_token_lock = asyncio.Lock()

    async def admit(self, connection: ServerConnection) -> Hello:
        # Drop the oldest, so that many silent connections cannot keep the GM out.
        if len(self._awaiting_hello) >= limits.AWAITING_HELLO:
            oldest = next(iter(self._awaiting_hello))
            del self._awaiting_hello[oldest]
            oldest.transport.abort()
        self._awaiting_hello[connection] = None
        try:
            fields = unpack(await _first_frame(connection))
            if fields.get("type") != "hello":
                raise HelloRefused(Close.BAD_HELLO, "The first message must be a hello.")
            if not await self._is_token(fields.get("token"), connection):
                self._log_failure(connection)
                raise HelloRefused(Close.WRONG_TOKEN, "Wrong token.")
            if fields.get("protocol") != PROTOCOL:
                raise HelloRefused(
                    Close.OTHER_PROTOCOL, f"This service speaks protocol {PROTOCOL}."
                )
            hello = validate(HELLO, fields)
            cast(GuardedConnection, connection).is_admitted = True
            return hello
        except Rejected as error:
            raise HelloRefused(Close.BAD_HELLO, str(error)) from None
        finally:
            self._awaiting_hello.pop(connection, None)

    async def _is_token(self, offered: object, connection: ServerConnection) -> bool:
        """A long token cannot be guessed at any speed. Tries at a short one are slowed."""
        token = self._token.current()
        if len(token) < UNGUESSABLE_LENGTH:
            async with self._short_token_lock:
                if connection.state is not State.OPEN:
                    return False
                await asyncio.sleep(SHORT_TOKEN_PAUSE_SECONDS)
        return isinstance(offered, str) and same_token(offered, token)

    def _log_failure(self, connection: ServerConnection) -> None:
        now, logged = monotonic(), self._logged_failures
        if len(logged) < LOGGED_FAILURES or now - logged[0] > LOG_WINDOW_SECONDS:
            logged.append(now)
            log.warning("A client gave a wrong token", client=connection.remote_address[0])


async def _first_frame(connection: ServerConnection) -> bytes | str:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            frame = await connection.recv()
    except TimeoutError:
        raise HelloRefused(Close.SILENT, "No hello came.") from None
    # Unpacked, a frame can take seventy times its size.
    if len(frame) > limits.HELLO_BYTES:
        raise HelloRefused(Close.BAD_HELLO, f"A hello has {limits.HELLO_BYTES:,} bytes at most.")
    return frame
