"""Records and world state as clients see them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bleedout_bridge.creature.record import Record
from bleedout_bridge.protocol.replies import Details, HeldTime, WorldInfo
from bleedout_bridge.world.pace import Pace
from bleedout_bridge.world.state import WorldState
from bleedout_rules.ruleset import Ruleset
from bleedout_rules.status import View


@dataclass(slots=True)
class Described:
    creatures: dict[str, View] = field(default_factory=dict)
    details: dict[str, Details] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)


async def describe_creatures(
    ruleset: Ruleset[Any], records: Iterable[tuple[str, Record | None]]
) -> Described:
    described, pace = Described(), Pace()
    for who, record in records:
        if record is None:
            described.removed.append(who)
            continue
        described.creatures[who] = ruleset.view(record.creature)
        described.details[who] = _details(ruleset, record)
        await pace.breathe()
    return described


def describe_world(name: str, state: WorldState) -> WorldInfo:
    round_seconds = state.rules.round_seconds
    seconds = max(state.held_rounds.values(), default=0) * round_seconds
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
        held=HeldTime(seconds=seconds, who=list(state.held_rounds)) if seconds else None,
        downtime_offer=state.downtime_offer,
        calendar=state.clock.calendar,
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
        unread=[key for key in profile.unread if key not in profile.corrections],
        status=ruleset.status(record.creature),
        care=record.attendance.job if record.attendance else None,
        prompt=record.prompt,
        queued=len(record.queue),
    )
