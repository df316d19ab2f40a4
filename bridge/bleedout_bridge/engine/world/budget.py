"""Limits one request's work, and pauses it now and then so that other worlds can run."""

import asyncio
from time import perf_counter

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_rules.core import Event

SLICE_SECONDS = 0.005


class Budget:
    __slots__ = ("_moves", "_rolls", "_since")

    def __init__(self) -> None:
        self._since = perf_counter()
        self._moves = self._rolls = 0

    async def pause(self) -> None:
        if perf_counter() - self._since > SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = perf_counter()

    async def count_move(self, events: list[Event]) -> None:
        self._moves += 1
        self._rolls += sum(event.roll is not None for event in events)
        if self._moves > limits.MOVES or self._rolls > limits.ROLLS:
            raise Rejected(
                "limit",
                f"One request may play {limits.MOVES:,} creature steps and make "
                f"{limits.ROLLS:,} rolls at most. Do it in smaller parts.",
            )
        await self.pause()
