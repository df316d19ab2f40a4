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

from bleedout_bridge.engine import ward_odds
from bleedout_bridge.engine.creature.record import Record, decode_record, encode_record
from bleedout_bridge.engine.ward_odds import WardSnapshot
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol.care import OddsQuery, OddsReply
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import RecoveryReply
from bleedout_bridge.protocol.requests import RecoveryQuery
from bleedout_rules import RULESETS, odds
from bleedout_rules.core.forecast import Recovery
from bleedout_rules.core.model import InvalidInput
from bleedout_rules.core.ruleset import RulesetName
from bleedout_rules.core.status import Healer

Figure = TypeVar("Figure")


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def forecast(
        self, world: World, query: OddsQuery | RecoveryQuery
    ) -> Awaitable[OddsReply | RecoveryReply]:
        """Takes what it needs from the world now, which may then move on."""
        if isinstance(query, OddsQuery):
            return self._odds(query, world.seq, ward_odds.snapshot(world, query.who))
        ruleset = world.state.rules
        # A creature may have left since the query was sent.
        records = {who: world.records[who] for who in query.plans if who in world.records}
        carers = {
            plan.carer: ruleset.status(world.records[plan.carer].creature).healer
            for plan in query.plans.values()
            if plan.carer and plan.carer in world.records
        }
        try:
            for plan in query.plans.values():
                ruleset.plan_choices(plan.model_extra or {})
        except InvalidInput as error:
            raise Rejected("invalid", str(error)) from None
        return self._recovery(query, ruleset.name, records, carers)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool = None

    async def _odds(self, query: OddsQuery, seq: int, ward: WardSnapshot) -> OddsReply:
        found = {}
        # One job for each patient, so that a large ward does not hold up other worlds' odds.
        for who in ward.asked:
            if figure := await self._run(ward_odds.compare, ward.around(who), who):
                found[who] = figure
        plan = await self._run(ward_odds.plan, ward, list(found)) if query.plan else None
        assignment = plan.assignment if plan else {}
        return OddsReply(id=query.id, seq=seq, odds=found, assignment=assignment, plan=plan)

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
            rest = plan.activity, carer, *(plan.model_extra or {}).items()
            if figure := await self._run(_recover, ruleset, stored, *rest):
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


def _bare(record: Record, ruleset: RulesetName) -> bytes:
    bare = Record(profile=record.profile, creature=record.creature)
    return encode_record(bare, RULESETS[ruleset])


@lru_cache(maxsize=512)
def _recover(
    name: RulesetName,
    stored: bytes,
    activity: str,
    carer: Healer | None,
    *choices: tuple[str, object],
) -> Recovery:
    ruleset = RULESETS[name]
    creature = decode_record(stored, ruleset).creature
    return odds.recovery(ruleset, creature, activity, carer, **dict(choices))


def _settle_in() -> None:
    """Ctrl-C is the service's to handle, and the worker must not outlive even a killed service."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
