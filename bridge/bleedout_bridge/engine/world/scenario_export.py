"""One creature's history as a scenario that `bleedout play` reproduces."""

import math
from collections.abc import Sequence
from typing import Any

from bleedout_bridge.protocol.errors import Rejected
from bleedout_rules.core.injuries.table import Injury, InjuryRules

from ..creature.injuries import USE_THE_TABLE
from ..creature.profile import first_sheet
from .budget import Budget
from .replay import Replay
from .world import World

# The scenario may be shared, so it leaves out the creature's name, the GM's reasons and the
# injuries' texts.
ALIAS = "creature"
PRIVATE = {"reason", "text"}


async def write_scenario(world: World, who: str) -> str:
    journal, ruleset, stored = world.journal, world.state.played_ruleset, world.record(who)
    if stored is None:
        raise Rejected("unknown_creature", f'This world has no creature "{who}".')
    budget = Budget()
    options: dict[str, Any] = {}
    steps: list[dict[str, Any]] = []
    injuries: Sequence[Injury] = ()
    tables, table = world.injury_data.table, None
    async for replayed in Replay(journal, ruleset, tables, budget, undone={}).rows(who, first=1):
        for move, result in replayed.played:
            record = result.record
            if record and result.created:
                options, table = move.step["options"], None
                steps = [
                    {"do": "add", "who": ALIAS, "sheet": first_sheet(record.profile, move.step)}
                ]
            if record and move.do == "carry_injuries":
                steps += _writing_in(injuries, record.creature.injuries)
            injuries = record.creature.injuries if record else ()
            if any(event.kind == "rest_replayed" for event in result.events):
                steps = _before_last_rest(steps)
            for step, events, played in result.played:
                if played and step.do in USE_THE_TABLE and played.injury_table != table:
                    table = played.injury_table
                    steps.append(_setting_table(tables(table) if table else None))
                fields = step.model_dump(mode="json", exclude_unset=True, exclude=PRIVATE)
                if step.do == "options":
                    fields["options"].pop("injuries", None)
                rolls = [event.roll for event in events if event.roll]
                fields["dice"] = [face for roll in rolls for face in roll.faces]
                if any(roll.added for roll in rolls):
                    fields["added"] = [roll.added for roll in rolls]
                steps.append({"do": step.do, "who": ALIAS} | fields)
    steps[-1]["expect"] = ruleset.view(stored.creature).model_dump()
    lines = [f"ruleset: {ruleset.name}", f"options: {_flow(options)}", "steps:"]
    for written in steps:
        lines.append(f"  - {_flow(written)}")
        await budget.pause()
    return "\n".join([*lines, ""])


def _before_last_rest(steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Since that rest, only the creature's sheet and the injury table can have changed."""
    last = max(place for place, step in enumerate(steps) if step["do"] == "rest")
    return steps[:last] + [step for step in steps[last:] if step["do"] == "options"]


def _setting_table(rules: InjuryRules | None) -> dict[str, Any]:
    option = rules and rules.model_dump(
        exclude_defaults=True, exclude={"table": {"__all__": PRIVATE}}
    )
    return {"do": "options", "options": {"injuries": option}}


def _writing_in(had: Sequence[Injury], now: Sequence[Injury]) -> list[dict[str, Any]]:
    """A scenario has one ruleset, so it gives by hand the injuries that came from another."""
    ending = [{"do": "mend", "who": ALIAS, "name": each.name} for each in had]
    written = (each.model_dump(exclude_defaults=True, exclude=PRIVATE) for each in now)
    return ending + [{"do": "write_injury", "who": ALIAS, **fields} for fields in written]


def _flow(value: object) -> str:
    import yaml  # It is slow to load, and most runs of the service never need it.

    return yaml.safe_dump(
        value, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
    ).strip()
