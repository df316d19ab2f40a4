"""What a finished draft changes for the world's clients."""

from typing import Any

from bleedout_bridge.protocol.replies import WorldInfo

from .describe import describe_creatures, describe_rules, describe_world, with_injury_table
from .draft import Draft
from .in_play import InPlay


async def describe_difference(
    name: str, draft: Draft, before: InPlay, after: InPlay
) -> dict[str, Any]:
    """The fields of a `Difference`. `after` is `before` itself, unless the ruleset changes."""
    state, data = draft.state, draft.injury_data
    if after is before:
        records, known = draft.changed, before.records
        world, manifest = _changed_world(name, draft, before), None
    else:
        records, known = {who: None for who in before.records if who not in after.records}, {}
        records |= after.records
        world = describe_world(name, state, after.held_rounds(), data)
        manifest = describe_rules(state, data)
    if state.injury_table != draft.first_state.injury_table:
        world = with_injury_table(world or _first_world(name, draft, before), state, data)
        if (rules := describe_rules(state, data)) != describe_rules(draft.first_state, data):
            manifest = rules
    removed = [who for who, record in records.items() if record is None]
    shown = await describe_creatures(after.ruleset, records, data, known)
    return shown | {"removed": removed, "world": world, "manifest": manifest}


def _changed_world(name: str, draft: Draft, before: InPlay) -> WorldInfo | None:
    if draft.state is draft.first_state and all(
        before.held.get(who, 0) == (record.held_rounds if record else 0)
        for who, record in draft.changed.items()
    ):
        return None
    world = describe_world(name, draft.state, draft.held_rounds(), draft.injury_data)
    return None if world == _first_world(name, draft, before) else world


def _first_world(name: str, draft: Draft, before: InPlay) -> WorldInfo:
    return describe_world(name, draft.first_state, before.held_rounds(), draft.injury_data)
