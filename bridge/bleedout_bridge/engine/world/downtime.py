"""A game system's rests, and downtime, which ends for all on the day that one gets worse."""

from typing import Any

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.steps import (
    DowntimeStep,
    PlanRestStep,
    RemedyRestStep,
    RestPlan,
    SleptStep,
)
from bleedout_rules.core import Healer
from bleedout_rules.core.rests import DAY_HOURS, days_in

from ..creature.dice import MoveDice
from ..creature.draft import CreatureDraft, table_event
from ..creature.record import Move
from ..creature.remedies import remedy_offer
from ..creature.resting import DAY_SECONDS, rest_in_downtime
from ..creature.time import is_at_risk
from ..storage.world_moves import ChangeOffer
from . import time
from .creature_steps import as_ids
from .draft import Draft
from .healers import require_skill


async def plan_rest(draft: Draft, step: PlanRestStep) -> None:
    for who in as_ids(step.who):
        draft.require(who)
        fields = step.model_dump(exclude={"who"}) | {"plan": _filled_in(draft, step.plan)}
        await draft.play_step(who, fields)


async def sleep(draft: Draft, step: SleptStep) -> None:
    state, seconds = draft.state, int(step.hours // DAY_HOURS) * DAY_SECONDS
    now = state.clock.accounted
    began = now - seconds if state.has_jumped_for(now, seconds) else now
    rest = step.model_dump(include={"do", "hours", "long"})
    rest |= {"now": now, "since": state.rest_since, "began": began}
    # Every plan is read before any rest is played, so that a carer's skill is that of the start.
    for who, plan in [(who, _plan_for_sleep(draft, who, step.cared)) for who in as_ids(step.who)]:
        await draft.play_step(who, plan | rest)
    if days_in(step.hours):
        draft.move_world(ChangeOffer(cause="night", at=now, seconds=seconds))


async def remedy_rest(draft: Draft, step: RemedyRestStep) -> None:
    time.require_automation(draft)
    record = draft.require(step.who)
    offer = remedy_offer(record)
    if offer is None or offer.name != step.remedy:
        name = record.profile.name
        raise Rejected("conflict", f"{name} has changed since that rest, so it stands as it was.")
    fields = step.model_dump(exclude={"who"})
    await draft.play(step.who, draft.move(step.who, fields, asks_player=False, by_gm=True))


def _plan_for_sleep(draft: Draft, who: str, asks_for_care: bool) -> dict[str, Any]:
    """Whoever rests can only ask for care. The carer and their skill are the world's to say."""
    plan = draft.require(who).rest_plan or RestPlan()
    if not draft.ruleset.manifest.resting.carers:
        return _filled_in(draft, plan) | {"carer": None}
    carer = _skill_as_carer(draft, plan.carer) if plan.carer else None
    if carer is None and asks_for_care:
        party = (other for other, each in draft.in_play() if each.profile.player and other != who)
        skills = filter(None, (_skill_as_carer(draft, other) for other in party))
        carer = max(skills, key=lambda skill: skill.bonus, default=None)
    return _filled_in(draft, plan) | {
        "carer": carer and carer.model_dump(),
        "lacks_carer": carer is None and (asks_for_care or plan.carer is not None),
    }


def _skill_as_carer(draft: Draft, who: str) -> Healer | None:
    record, ruleset = draft.present(who), draft.ruleset
    if record is None or not record.profile.tracked:
        return None
    is_fit = ruleset.can_work(record.creature) and not is_at_risk(ruleset, record)
    return ruleset.skill(record.creature) if is_fit else None


async def run_downtime(draft: Draft, step: DowntimeStep) -> None:
    time.require_automation(draft)
    for who in step.plans:
        if is_at_risk(draft.ruleset, record := draft.require(who)):
            name = record.profile.name
            trouble = "waiting for an answer" if record.queue else "in danger"
            raise Rejected("conflict", f"{name} is still {trouble}: see to that before downtime.")
    for who, plan in step.plans.items():
        await plan_rest(draft, PlanRestStep(do="plan_rest", who=who, plan=plan))
    wanted = await _days_until_well(draft, step) if step.until_well else step.days
    days, went_wrong = wanted, False
    for who, plan in step.plans.items():
        _, stopped_on_day = await _play_ahead(draft, who, plan, days)
        days, went_wrong = stopped_on_day or days, went_wrong or bool(stopped_on_day)

    # Every move is made before any is played, so that a carer's skill is that of the first day.
    for who, move in [(who, _rest(draft, who, plan, days)) for who, plan in step.plans.items()]:
        await draft.play(who, move)
    seconds = days * DAY_SECONDS
    stopped = days < step.days and went_wrong
    draft.note(table_event("downtime_stopped" if stopped else "downtime_done", seconds=seconds))

    # A jump in world time that led to this downtime has passed already.
    offer = draft.state.downtime_offer
    for_others = max(0, seconds - offer + draft.state.undone_downtime)
    await time.pass_rounds(draft, for_others // draft.ruleset.round_seconds, step.plans, by_gm=True)
    more = max(0, seconds - offer)
    draft.change_state(clock=draft.state.clock.moved_on(more))
    if draft.state.clock.time is not None:
        draft.move_world(ChangeOffer(cause="calendar", seconds=more))
    draft.move_world(ChangeOffer(cause="downtime", seconds=seconds))


async def _days_until_well(draft: Draft, step: DowntimeStep) -> int:
    """The fewest days after which more rest, up to the step's `days`, changes nobody."""
    low = 1
    for who, plan in step.plans.items():
        high = step.days
        at_last, _ = await _play_ahead(draft, who, plan, high)
        while low < high:
            # Most rests are short, and trying a long one makes all of its rolls.
            tried = min((low + high) // 2, 2 * low)
            state, _ = await _play_ahead(draft, who, plan, tried)
            low, high = (low, tried) if state == at_last else (tried + 1, high)
    return low


async def _play_ahead(
    draft: Draft, who: str, plan: RestPlan, days: int
) -> tuple[object, int | None]:
    """On a copy, with the dice that the real rest will have. Also gives the day that went wrong."""
    trial = CreatureDraft(draft.ruleset, who, draft.require(who))
    move = _rest(draft, who, plan, days)
    stopped_on_day = rest_in_downtime(trial, move, MoveDice(who, move))
    await draft.budget.count_move([])
    return (trial.view, trial.record.creature.injuries), stopped_on_day


def _filled_in(draft: Draft, plan: RestPlan) -> dict[str, Any]:
    choices = draft.ruleset.plan_choices(plan.model_extra or {})
    return {"activity": plan.activity, "carer": plan.carer, **choices}


def _rest(draft: Draft, who: str, plan: RestPlan, days: int) -> Move:
    carer = require_skill(draft, plan.carer).model_dump() if plan.carer else None
    fields = _filled_in(draft, plan) | {"do": "downtime", "days": days, "carer": carer}
    return draft.move(
        who, fields | {"since": draft.state.rest_since}, asks_player=False, by_gm=True
    )
