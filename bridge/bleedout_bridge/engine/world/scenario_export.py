"""One creature's history as a scenario that `bleedout play` reproduces."""

import math
from typing import Any

import yaml

from bleedout_bridge.protocol.errors import Rejected

from ..creature.profile import first_sheet
from .budget import Budget
from .replay import Replay
from .world import World

# The scenario may be shared, so it leaves out the creature's name and the GM's reasons.
ALIAS = "creature"


async def write_scenario(world: World, who: str) -> str:
    journal, ruleset, stored = world.journal, world.state.played_ruleset, world.record(who)
    if stored is None:
        raise Rejected("unknown_creature", f'This world has no creature "{who}".')
    budget = Budget()
    options: dict[str, Any] = {}
    steps: list[dict[str, Any]] = []
    async for replayed in Replay(journal, ruleset, budget, undone={}).rows(who, first=1):
        for move, result in replayed.played:
            record = result.record
            if record and result.created:
                options = move.step["options"]
                steps = [
                    {"do": "add", "who": ALIAS, "sheet": first_sheet(record.profile, move.step)}
                ]
            for step, events in result.played:
                fields = step.model_dump(mode="json", exclude_unset=True, exclude={"reason"})
                dice = [face for event in events if event.roll for face in event.roll.faces]
                steps.append({"do": step.do, "who": ALIAS} | fields | {"dice": dice})
    steps[-1]["expect"] = ruleset.view(stored.creature).model_dump()
    lines = [f"ruleset: {ruleset.name}", f"options: {_flow(options)}", "steps:"]
    for written in steps:
        lines.append(f"  - {_flow(written)}")
        await budget.pause()
    return "\n".join([*lines, ""])


def _flow(value: object) -> str:
    return yaml.safe_dump(
        value, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
    ).strip()
