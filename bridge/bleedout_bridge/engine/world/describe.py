"""Records and world state as clients see them."""

from collections.abc import Mapping
from typing import Any

from bleedout_bridge.protocol.replies import Details, HeldTime, QueuedStep, WorldInfo
from bleedout_bridge.protocol.steps import InheritedMarks
from bleedout_rules.core import Ruleset
from bleedout_rules.core.injuries.table import Injury
from bleedout_rules.core.manifest import Manifest
from bleedout_rules.core.offers import offers

from ..creature.record import Record
from ..creature.remedies import remedy_offer
from ..creature.shapes import carried_over, view_of
from ..creature.untrained import as_healer
from ..storage.injury_data import InjuryData
from .budget import Budget
from .state import WorldState

QUEUED_STEPS_SHOWN = 20


async def describe_creatures(
    ruleset: Ruleset[Any],
    records: Mapping[str, Record | None],
    injury_data: InjuryData,
    known: Mapping[str, Record],
) -> dict[str, Any]:
    """The `creatures` and `details` of a reply. Those with no record are left out.

    `known` has the records as the clients last heard of them.
    """
    creatures, details, budget = {}, {}, Budget()
    for who, record in records.items():
        if record:
            injuries = record.creature.injuries
            is_known = injuries and who in known and injuries == known[who].creature.injuries
            told = None if is_known else list(map(injury_data.with_text, injuries))
            creatures[who] = view_of(ruleset, record)
            details[who] = _details(ruleset, record, told)
            await budget.pause()
    return {"creatures": creatures, "details": details}


def describe_rules(state: WorldState, injury_data: InjuryData) -> Manifest:
    """A table reads `fort` for the save against injuries, whether or not the ruleset needs it."""
    manifest = state.played_ruleset.manifest
    if "fort" in manifest.from_actor or not _has_injury_save(state, injury_data):
        return manifest
    return manifest.but(from_actor=manifest.from_actor | {"fort": "fort"})


def with_injury_table(world: WorldInfo, state: WorldState, injury_data: InjuryData) -> WorldInfo:
    table = injury_data.table_with_texts(state.injury_table) if state.injury_table else None
    return world.but(options={**world.options, "injuries": table})


def describe_world(
    name: str, state: WorldState, held_rounds: Mapping[str, int], injury_data: InjuryData
) -> WorldInfo:
    """It leaves out the injury table, if there is one."""
    options: Any = state.options
    if state.injury_table:
        del options["injuries"]
    round_seconds = state.played_ruleset.round_seconds
    seconds = max(held_rounds.values(), default=0) * round_seconds
    return WorldInfo(
        id=name,
        title=state.title,
        instance=state.instance,
        table=state.clock.time is not None,
        ruleset=state.ruleset,
        round_seconds=round_seconds,
        options=options,
        settings=state.settings,
        combatants=state.clock.combatants,
        held=HeldTime(seconds=seconds, who=list(held_rounds)) if seconds else None,
        downtime_offer=state.downtime_offer,
        calendar=state.clock.calendar,
        players_can_roll=state.played_ruleset.has_saves or _has_injury_save(state, injury_data),
        system_rules=state.played_ruleset.system_rules(state.options),
        last_downtime=state.last_downtime.get(state.ruleset),
    )


def _has_injury_save(state: WorldState, injury_data: InjuryData) -> bool:
    key = state.injury_table
    return key is not None and injury_data.table(key).save is not None


def _details(ruleset: Ruleset[Any], record: Record, injuries: list[Injury] | None) -> Details:
    profile = record.profile
    skill = ruleset.skill(as_healer(ruleset, record)) if profile.player else None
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
        shape_of=profile.shape_of,
        carried_over=carried_over(record),
        injuries=injuries,
        treatments=offers(ruleset, record.creature),
        own_treatments=offers(ruleset, record.creature, by_self=True) if skill else [],
        treats_with=skill.bonus if skill and ruleset.can_work(record.creature) else None,
        last_try=record.last_try,
        rest_plan=record.rest_plan,
        left_out_of_downtime=record.left_out_of_downtime,
        remedy=remedy_offer(record),
    )
