"""Works out odds in another process, so that they never delay a hit."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any, TypeVar

from bleedout_bridge.creature.record import Record, decode_record, encode_record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.care import OddsQuery, OddsReply
from bleedout_bridge.protocol.replies import RecoveryReply
from bleedout_bridge.protocol.requests import RecoveryQuery
from bleedout_bridge.world.world import World
from bleedout_rules import RULESETS, odds
from bleedout_rules.forecast import Odds, Recovery
from bleedout_rules.model import InvalidInput
from bleedout_rules.ruleset import RulesetName
from bleedout_rules.status import Healer

MOST_HEALERS = 8
Figure = TypeVar("Figure")
Healers = tuple[tuple[str, Healer], ...]


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def forecast(
        self, world: World, query: OddsQuery | RecoveryQuery
    ) -> Awaitable[OddsReply | RecoveryReply]:
        """Takes what it needs from the world now, which may then move on."""
        ruleset = world.state.rules
        asked = query.who if isinstance(query, OddsQuery) else query.plans
        # A creature may have left since the query was sent.
        records = {who: world.records[who] for who in asked if who in world.records}
        if isinstance(query, OddsQuery):
            return self._odds(query.id, world.seq, ruleset.name, records, _healers(world))
        carers = {
            plan.carer: ruleset.status(world.records[plan.carer].creature).healer
            for plan in query.plans.values()
            if plan.carer and plan.carer in world.records
        }
        return self._recovery(query, ruleset.name, records, carers)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool = None

    async def _odds(
        self,
        name: str,
        seq: int,
        ruleset: RulesetName,
        records: dict[str, Record],
        healers: Healers,
    ) -> OddsReply:
        found = {}
        for who, record in records.items():
            others = tuple(healer for healer in healers if healer[0] != who)
            if figure := await self._run(_compare, ruleset, _bare(record, ruleset), others):
                found[who] = figure
        assignment = await self._run(odds.best_assignment, found)
        return OddsReply(id=name, seq=seq, odds=found, assignment=assignment or {})

    async def _recovery(
        self,
        query: RecoveryQuery,
        ruleset: RulesetName,
        records: dict[str, Record],
        carers: dict[str, Healer | None],
    ) -> RecoveryReply:
        found = {}
        for who, record in records.items():
            plan = query.plans[who]
            carer = carers.get(plan.carer or "")
            stored = _bare(record, ruleset)
            if figure := await self._run(_recover, ruleset, stored, plan.activity, carer):
                found[who] = figure
        return RecoveryReply(id=query.id, recovery=found)

    async def _run(self, work: Callable[..., Figure], *arguments: Any) -> Figure | None:
        """None for a creature past the limits of exact odds, which must not cost others theirs."""
        self._pool = self._pool or ProcessPoolExecutor(
            max_workers=1, mp_context=multiprocessing.get_context("spawn"), initializer=_settle_in
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)
        except InvalidInput:
            return None
        except BrokenProcessPool:
            self._pool = None
            raise Rejected("internal", "The odds could not be worked out. Ask again.") from None


def _healers(world: World) -> Healers:
    """The party's healers, best first, with NPCs to whom the GM has given a skill or a job."""
    ruleset = world.state.rules
    at_work = {r.attendance.job.healer for r in world.records.values() if r.attendance}
    any_player = any(record.profile.player for record in world.records.values())
    healers = []
    for who, record in world.records.items():
        profile = record.profile
        given_skill = not profile.corrections.keys().isdisjoint({"heal", "first_aid"})
        ours = profile.player or given_skill or who in at_work or not any_player
        if ours and (skill := ruleset.status(record.creature).healer):
            healers.append((who, skill))
    return tuple(sorted(healers, key=lambda healer: -healer[1].bonus)[:MOST_HEALERS])


def _bare(record: Record, ruleset: RulesetName) -> bytes:
    bare = Record(profile=record.profile, creature=record.creature)
    return encode_record(bare, RULESETS[ruleset])


@lru_cache(maxsize=512)
def _compare(name: RulesetName, stored: bytes, healers: Healers) -> Odds:
    ruleset = RULESETS[name]
    return odds.compare(ruleset, decode_record(stored, ruleset).creature, dict(healers))


@lru_cache(maxsize=512)
def _recover(name: RulesetName, stored: bytes, activity: str, carer: Healer | None) -> Recovery:
    ruleset = RULESETS[name]
    return odds.recovery(ruleset, decode_record(stored, ruleset).creature, activity, carer)


def _settle_in() -> None:
    """Ctrl-C is the service's to handle, and the worker must not outlive even a killed service."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
