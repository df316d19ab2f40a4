"""Records and world state as clients see them."""

from collections.abc import Mapping
from typing import Any

from bleedout_bridge.protocol.replies import Details, HeldTime, QueuedStep, WorldInfo
from bleedout_bridge.protocol.steps import InheritedMarks
from bleedout_rules.core import Ruleset

from ..creature.record import Record
from .budget import Budget
from .state import WorldState

QUEUED_STEPS_SHOWN = 20


async def describe_creatures(
    ruleset: Ruleset[Any], records: Mapping[str, Record | None]
) -> dict[str, Any]:
    """The `creatures` and `details` of a reply. Those with no record are left out."""
    creatures, details, budget = {}, {}, Budget()
    for who, record in records.items():
        if record:
            creatures[who], details[who] = ruleset.view(record.creature), _details(ruleset, record)
            await budget.pause()
    return {"creatures": creatures, "details": details}


def describe_world(name: str, state: WorldState, held_rounds: Mapping[str, int]) -> WorldInfo:
    round_seconds = state.rules.round_seconds
    seconds = max(held_rounds.values(), default=0) * round_seconds
    return WorldInfo(
        id=name,
        title=state.title,
        instance=state.instance,
        table=state.clock.time is not None,
        ruleset=state.ruleset,
        round_seconds=round_seconds,
        options=state.options,
        settings=state.settings,
        combatants=state.clock.combatants,
        held=HeldTime(seconds=seconds, who=list(held_rounds)) if seconds else None,
        downtime_offer=state.downtime_offer,
        calendar=state.clock.calendar,
        players_can_roll=state.rules.has_saves,
        last_downtime=state.last_downtime.get(state.ruleset),
    )


def _details(ruleset: Ruleset[Any], record: Record) -> Details:
    profile = record.profile
    return Details(
        name=profile.name,
        player=profile.player,
        tracked=profile.tracked,
        paused=profile.paused,
        sheet=ruleset.sheet(record.creature),
        corrections=profile.corrections,
        unread=[key for key in profile.unread if key not in profile.all_corrections],
        status=ruleset.status(record.creature),
        care=record.attendance.job if record.attendance else None,
        prompt=record.prompt,
        queued=len(record.queue),
        queue=[
            QueuedStep(do=move.do, amount=move.step.get("amount"), rounds=move.step.get("rounds"))
            for move in record.queue[:QUEUED_STEPS_SHOWN]
        ],
        marks=InheritedMarks(
            player=profile.marked_player,
            tracked=profile.marked_tracked,
            corrections=profile.corrections,
        ),
        inherited=profile.inherited,
        linked=profile.linked,
        helpless=profile.helpless,
        injuries=list(record.creature.injuries),
        rest_plan=record.rest_plan,
        left_out_of_downtime=record.left_out_of_downtime,
    )
