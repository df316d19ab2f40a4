"""Merging a `sheet` or `options` step into what a creature has."""

from collections.abc import Mapping
from typing import Any

from bleedout_rules.parsing import Parsed, parse
from bleedout_rules.scene import BaseScene


def merged(record: Parsed, changes: Mapping[str, Any], subject: str) -> Parsed:
    fields = {key: value for key, value in changes.items() if key != "temp_hp"}
    return parse(type(record), record.model_dump() | fields, subject) if fields else record


def set_temp_hp(scene: BaseScene[Any], changes: Mapping[str, Any]) -> None:
    temp_hp = changes.get("temp_hp", scene.creature.temp_hp)
    if temp_hp != scene.creature.temp_hp:
        scene.creature.temp_hp = temp_hp
        scene.note("Common", "temp_hp_set", count=temp_hp)
