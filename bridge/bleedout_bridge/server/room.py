"""The clients of one world: who hears of changes, and which table holds the lease."""

import asyncio
from dataclasses import dataclass
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection, broadcast

from bleedout_bridge import VERSION
from bleedout_bridge.engine.world.describe import describe_creatures
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.replies import Lease, Welcome
from bleedout_rules import RULESETS

log = structlog.get_logger()


@dataclass(eq=False, slots=True)
class Client:
    connection: ServerConnection
    is_table: bool

    def send(self, frame: bytes) -> None:
        """Never waits, so frames keep their order and one client cannot hold up another."""
        transport = self.connection.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            log.warning("Dropped a client that stopped reading")
            transport.abort()
        else:
            broadcast([self.connection], frame)


class Room:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.world: World | None = None
        self.visitors = 0
        """Its clients, and those on their way in."""
        self._clients: list[Client] = []

    @property
    def _lease_holder(self) -> Client | None:
        return next((client for client in self._clients if client.is_table), None)

    def stands_by(self, client: Client) -> bool:
        return client.is_table and client is not self._lease_holder

    async def welcome(self, client: Client, world: World) -> None:
        """Call it while holding `turn`, so that no update falls between this and the next."""
        shown = await describe_creatures(world.state.rules, world.records.items())
        self._clients.append(client)
        welcome = Welcome(
            seq=world.seq,
            version=VERSION,
            lease=self._lease_holder is client,
            last_clock=world.state.last_clock,
            world=world.describe(),
            manifest=world.state.rules.manifest,
            rulesets=RULESETS.summaries(),
            creatures=shown.creatures,
            details=shown.details,
        )
        client.send(pack(welcome))

    def leave(self, client: Client) -> None:
        held_lease = self._lease_holder is client
        self._clients = [other for other in self._clients if other is not client]
        if held_lease and (heir := self._lease_holder):
            heir.send(pack(Lease()))

    def tell_others(self, sender: Client, result: dict[str, Any]) -> None:
        if others := [client for client in self._clients if client is not sender]:
            update = {name: value for name, value in result.items() if name != "id"}
            frame = pack(update | {"type": "update"})
            for client in others:
                client.send(frame)
