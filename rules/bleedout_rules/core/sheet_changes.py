"""Merging a `sheet` or `options` step into what a creature has."""

from collections.abc import Mapping
from typing import Any

from bleedout_rules.core.context import StepContext
from bleedout_rules.core.creature import BaseCreature
from bleedout_rules.core.parsing import Parsed, parse


def merged(record: Parsed, changes: Mapping[str, Any], subject: str) -> Parsed:
    fields = {key: value for key, value in changes.items() if key != "temp_hp"}
    return parse(type(record), record.model_dump() | fields, subject) if fields else record


def set_temp_hp(context: StepContext[Any], changes: Mapping[str, Any]) -> None:
    temp_hp = changes.get("temp_hp", context.creature.temp_hp)
    if temp_hp != context.creature.temp_hp:
        context.creature.temp_hp = temp_hp
        context.note("Common", "temp_hp_set", count=temp_hp)


def follow_maximum(points: int, debt: int, change: int) -> tuple[int, int]:
    """A pool and its debt, once its maximum has changed by so much.

    The points lost stay lost, but a change of sheet takes no pool below 0. What it cannot take is
    a debt, which comes off later rises, so that a maximum lowered and put back gives nothing.
    """
    if change >= 0:
        repaid = min(debt, change)
        return points + change - repaid, debt - repaid
    paid = min(-change, max(points, 0))
    return points - paid, debt - change - paid


def change_max_hp(creature: BaseCreature, old: int, new: int, *, hp_follows: bool) -> None:
    if hp_follows:
        creature.hp, creature.hp_debt = follow_maximum(creature.hp, creature.hp_debt, new - old)
    else:
        creature.hp, creature.hp_debt = min(creature.hp, new), 0
