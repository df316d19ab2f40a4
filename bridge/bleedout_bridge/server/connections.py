"""Carries frames between each admitted socket and the engine."""

import asyncio
from functools import partial

import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.errors import Close, HelloRefused
from bleedout_bridge.protocol.requests import Hello

from .access_token import AccessToken, same_token
from .authentication import Authenticator
from .listening import Listening
from .open_data import OpenData
from .upkeep.session import UpkeepSession

log = structlog.get_logger()


class Connections:
    def __init__(self, data: OpenData, token: AccessToken, listening: Listening) -> None:
        self.stop = asyncio.Event()
        self._data = data
        self._token = token
        self._listening = listening
        self._authenticator = Authenticator(token)
        self._admitted: dict[ServerConnection, str] = {}
        """Each with the token that it gave."""

    async def serve(self, connection: ServerConnection) -> None:
        try:
            hello = await self._authenticator.admit(connection)
            if len(self._admitted) >= limits.CONNECTIONS:
                raise HelloRefused(Close.TOO_MANY, f"{limits.CONNECTIONS} clients are connected.")
            self._admitted[connection] = hello.token
            if hello.role == "upkeep":
                headers = connection.request.headers if connection.request else Headers()
                is_local = self._listening.is_local(connection.remote_address[0], headers)
                await UpkeepSession(connection, self._data, is_local, self.stop.set).run()
            elif hello.world is None:
                await connection.send(pack(self._data.worlds()))
            else:
                async with self._data.playing(connection, hello.world):
                    await self._play(connection, hello.world, hello)
        except HelloRefused as refusal:
            # A close frame has room for 123 bytes.
            reason = str(refusal).encode()[:120].decode(errors="ignore")
            await connection.close(refusal.code, reason)
        except ConnectionClosed:
            pass
        finally:
            self._admitted.pop(connection, None)

    async def _play(self, connection: ServerConnection, world: str, hello: Hello) -> None:
        if self._data.engine is None:
            raise HelloRefused(
                Close.WORLD_UNREADABLE, "The data cannot be opened. See Bleedout's page."
            )
        async with self._data.engine.connect(world, hello, partial(_send, connection)) as client:
            async for frame in connection:
                await client.receive(frame)
                # Frames that have arrived are read without a wait, so let other clients run.
                await asyncio.sleep(0)

    async def drop_old_tokens(self) -> None:
        token = self._token.current()
        stale = [each for each, used in self._admitted.items() if not same_token(used, token)]
        if stale:
            log.info("The token was changed", disconnected=len(stale))
        await asyncio.gather(*(each.close(Close.WRONG_TOKEN, "Wrong token.") for each in stale))


def _send(connection: ServerConnection, frame: bytes) -> None:
    transport = connection.transport
    if transport.is_closing():
        return
    if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
        log.warning("Dropped a client that stopped reading")
        transport.abort()
    else:
        # Unlike `send`, this writes without waiting.
        broadcast([connection], frame)
