"""The world's injury table, and injuries that follow a creature from one ruleset to another."""

import json
from collections.abc import Iterable
from typing import Any

from bleedout_rules import RULESETS
from bleedout_rules.core.injuries.table import Injury, InjuryRules

from ..creature.draft import table_event
from ..creature.injuries import carrying_step
from ..storage.journal import Journal
from ..storage.world_moves import SetInjuries
from .draft import Draft


def set_injury_table(draft: Draft, option: dict[str, Any] | None) -> None:
    old = draft.state.injury_table
    new = option and draft.injury_data.keep_table(InjuryRules.model_validate(option))
    if new != old:
        change = "off" if new is None else "on" if old is None else "changed"
        draft.note(table_event(f"injuries_{change}"))
        draft.move_world(SetInjuries(table=new))


async def carry_injuries(draft: Draft, journal: Journal, creatures: Iterable[str]) -> None:
    """For those that come into play, if they were last played under another ruleset."""
    for who in creatures:
        ruleset, stored = journal.latest_record(RULESETS, who)
        record = draft.record(who)
        if record and stored and ruleset != draft.ruleset.name:
            now = [Injury(**each) for each in json.loads(stored)["creature"].get("injuries", ())]
            if step := carrying_step(record.creature.injuries, now):
                await draft.play_step(who, step)
        await draft.budget.pause()
