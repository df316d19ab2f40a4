"""Days of rest for a party, which end for all on the day that one takes a turn for the worse."""

from bleedout_bridge.creature.case import Case, table_event
from bleedout_bridge.creature.dice import MoveDice
from bleedout_bridge.creature.record import Move
from bleedout_bridge.creature.resting import DAY_SECONDS, rest_in_downtime
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.steps import DowntimeStep, RestPlan
from bleedout_bridge.world import held, time
from bleedout_bridge.world.draft import Draft
from bleedout_bridge.world.healers import require_skill


async def run_downtime(draft: Draft, step: DowntimeStep) -> None:
    days = step.days
    # Played ahead on a copy, as in triage, to find the day on which to stop.
    for who, plan in step.plans.items():
        record = draft.require(who)
        if time.is_at_risk(draft, record):
            name = record.profile.name
            trouble = "waiting for an answer" if record.queue else "bleeding or dying"
            raise Rejected("conflict", f"{name} is still {trouble}: see to that before downtime.")
        case, move = Case(draft.ruleset, who, record), _rest(draft, who, plan, days)
        days = rest_in_downtime(case, move, MoveDice(who, move)) or days
        await draft.pace.count_move([])

    # Every move is made before any is played, so that a carer's skill is that of the first day.
    for who, move in [(who, _rest(draft, who, plan, days)) for who, plan in step.plans.items()]:
        await draft.play(who, move)
    kind = "downtime_done" if days == step.days else "downtime_stopped"
    draft.note(table_event(kind, seconds=days * DAY_SECONDS))

    # A jump in world time that led to this downtime has passed already.
    seconds = max(0, days * DAY_SECONDS - draft.state.downtime_offer)
    await time.pass_rounds(
        draft, seconds // draft.ruleset.round_seconds, but=step.plans, by_gm=True
    )
    unspent = draft.state.downtime_offer - days * DAY_SECONDS
    draft.change_state(
        clock=draft.state.clock.moved_on(seconds),
        downtime_offer=unspent if unspent >= DAY_SECONDS else 0,
    )
    if draft.state.clock.time is not None:
        held.offer_again_on_undo(draft, days * DAY_SECONDS)


def _rest(draft: Draft, who: str, plan: RestPlan, days: int) -> Move:
    carer = require_skill(draft, plan.carer).model_dump() if plan.carer else None
    fields = {"do": "downtime", "days": days, "activity": plan.activity, "carer": carer}
    return draft.move(
        who, fields | {"since": draft.state.rest_since}, asks_player=False, by_gm=True
    )
