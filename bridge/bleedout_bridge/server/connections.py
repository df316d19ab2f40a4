"""Carries frames between each admitted socket and the engine."""

import asyncio
from functools import partial

import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from bleedout_bridge.engine.engine import Engine
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.errors import Close, HelloRefused

from .access_token import AccessToken, same_token
from .authentication import Authenticator

log = structlog.get_logger()


class Connections:
    def __init__(self, engine: Engine, token: AccessToken) -> None:
        self._engine = engine
        self._token = token
        self._authenticator = Authenticator(token)
        self._admitted: dict[ServerConnection, str] = {}
        """Each with the token that it gave."""

    async def serve(self, connection: ServerConnection) -> None:
        try:
            hello = await self._authenticator.admit(connection)
            if len(self._admitted) >= limits.CONNECTIONS:
                raise HelloRefused(Close.TOO_MANY, f"{limits.CONNECTIONS} clients are connected.")
            self._admitted[connection] = hello.token
            if hello.world is None:
                await connection.send(pack(self._engine.worlds()))
                return
            async with self._engine.connect(
                hello.world, hello, partial(_send, connection)
            ) as client:
                async for frame in connection:
                    await client.receive(frame)
                    # Frames that have arrived are read without a wait, so let other clients run.
                    await asyncio.sleep(0)
        except HelloRefused as refusal:
            # A close frame has room for 123 bytes.
            reason = str(refusal).encode()[:120].decode(errors="ignore")
            await connection.close(refusal.code, reason)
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
