"""Answers queries for odds, recovery and house rules. The host decides where the slow work runs."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from bleedout_bridge.protocol import requests
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import (
    CharacterDeadliness,
    DeadlinessReply,
    OddsReply,
    RecoveryReply,
)
from bleedout_bridge.protocol.requests import OddsQuery, RecoveryQuery
from bleedout_rules import RULESETS, odds
from bleedout_rules.core import Healer, InvalidInput, Model
from bleedout_rules.core.forecast import Recovery

from . import house_rules, party_odds, ward_odds
from .party_odds import Party
from .ward_odds import WardSnapshot
from .world.world import World

Jobs = dict[str, Callable[[], Any]]
RunForecast = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Calls a job and gives its result. Jobs can be pickled, so it may use another process."""


def forecast(run: RunForecast, world: World, query: requests.Forecast) -> Awaitable[Model]:
    """Copies what it needs before it returns, so the world may change during the work."""
    match query:
        case OddsQuery():
            return _odds(run, query, world.seq, ward_odds.snapshot(world, query.who))
        case RecoveryQuery():
            return _recovery(run, query.id, _recovery_jobs(world, query))
        case requests.DeadlinessQuery():
            return _deadliness(run, query.id, party_odds.snapshot(world, query))
        case requests.ReadHouseRules():
            return run(partial(house_rules.read, query))
        case requests.WriteHouseRules():
            return run(partial(house_rules.write, query))


async def _odds(run: RunForecast, query: OddsQuery, seq: int, ward: WardSnapshot) -> OddsReply:
    found = await _run_each(
        run, {who: partial(ward_odds.compare, ward.around(who), who) for who in ward.asked}
    )
    plan = None
    if query.plan:
        with suppress(InvalidInput):
            plan = await run(partial(ward_odds.plan, ward, list(found)))
    assignment = plan.assignment if plan else {}
    return OddsReply(id=query.id, seq=seq, odds=found, assignment=assignment, plan=plan)


async def _recovery(run: RunForecast, request_id: str, jobs: Jobs) -> RecoveryReply:
    return RecoveryReply(id=request_id, recovery=await _run_each(run, jobs))


async def _deadliness(run: RunForecast, request_id: str, party: Party) -> DeadlinessReply:
    now, proposed = [
        await _run_each(run, {who: partial(party_odds.assess, side, who) for who in side.sheets})
        for side in (party.now, party.proposed)
    ]
    rows = [
        CharacterDeadliness(who=who, now=now.get(who), proposed=proposed.get(who))
        for who in party.now.sheets
    ]
    return DeadlinessReply(id=request_id, party=rows, left_out=party.left_out)


async def _run_each(run: RunForecast, jobs: Jobs) -> dict[str, Any]:
    """One job for each creature, so that a large ward does not hold up other worlds' odds."""
    found = {}
    for who, job in jobs.items():
        # A creature past the limits of exact odds is left out, and the others keep theirs.
        with suppress(InvalidInput):
            found[who] = await run(job)
    return found


def _recovery_jobs(world: World, query: RecoveryQuery) -> Jobs:
    ruleset, jobs = world.state.played_ruleset, Jobs()
    for who, plan in query.plans.items():
        choices = plan.model_extra or {}
        try:
            ruleset.plan_choices(choices)
        except InvalidInput as error:
            raise Rejected("invalid", str(error)) from None
        # A creature may have left since the query was sent.
        if record := world.records.get(who):
            carer = world.records.get(plan.carer or "")
            skill = ruleset.status(carer.creature).healer if carer else None
            stored = json.dumps(ruleset.dump(record.creature))
            jobs[who] = partial(_recover, ruleset.name, stored, plan.activity, skill, **choices)
    return jobs


@lru_cache(maxsize=512)
def _recover(
    name: str, stored: str, activity: str, carer: Healer | None, /, **choices: Any
) -> Recovery:
    ruleset = RULESETS[name]
    return odds.recovery(ruleset, ruleset.load(json.loads(stored)), activity, carer, **choices)
