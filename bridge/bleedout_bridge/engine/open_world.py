"""What the clients of one world share: who hears of changes, and which table holds the lease."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bleedout_bridge import VERSION
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.replies import Lease, Welcome
from bleedout_rules import RULESETS

from .world.describe import describe_creatures, describe_rules, with_injury_table
from .world.world import World

Send = Callable[[bytes], None]
"""Must not wait, so that frames keep their order and one client cannot hold up another."""


@dataclass(eq=False, slots=True)
class Member:
    send: Send
    is_table: bool


class OpenWorld:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        """Held for each use of the world, since a long request pauses for other worlds."""
        self.world: World | None = None
        self._members: list[Member] = []

    @property
    def lease_holder(self) -> Member | None:
        """The table that has been connected longest."""
        return next((member for member in self._members if member.is_table), None)

    async def join(self, world: World, send: Send, *, is_table: bool) -> Member:
        """Call it while holding `lock`, so that the client misses no update after its welcome."""
        state, injury_data = world.state, world.injury_data
        shown = await describe_creatures(state.played_ruleset, world.records, injury_data, known={})
        welcome = Welcome(
            seq=world.seq,
            version=VERSION,
            lease=is_table and self.lease_holder is None,
            last_clock=world.state.last_clock,
            world=with_injury_table(world.describe(), state, injury_data),
            manifest=describe_rules(state, injury_data),
            rulesets=RULESETS.summaries(),
            **shown,
        )
        send(pack(welcome))
        self._members.append(member := Member(send, is_table))
        return member

    def leave(self, member: Member) -> None:
        held_lease = self.lease_holder is member
        self._members.remove(member)
        if held_lease and (successor := self.lease_holder):
            successor.send(pack(Lease()))

    def tell_others(self, sender: Member, result: dict[str, Any]) -> None:
        if others := [member for member in self._members if member is not sender]:
            update = {name: value for name, value in result.items() if name != "id"}
            frame = pack(update | {"type": "update"})
            for member in others:
                member.send(frame)
