"""A new creature, and a change of sheet or options, which is no damage."""

from collections.abc import Mapping
from typing import Annotated, Any

from bleedout_rules.novus.creature import Creature
from bleedout_rules.novus.scene import Scene
from bleedout_rules.novus.sheet import NewSheet, Options, Sheet, SheetChange
from bleedout_rules.parsing import parse, some_fields_of
from bleedout_rules.ruleset import Step
from bleedout_rules.sheet_changes import change_max_hp, merged, set_temp_hp


class ChangeSheet(Step):
    sheet: Annotated[dict[str, Any], some_fields_of(SheetChange, "the sheet")]


class ChangeOptions(Step):
    options: Annotated[dict[str, Any], some_fields_of(Options, "the options")]


def new_creature(who: str, fields: Mapping[str, object], options: Options) -> Creature:
    new = parse(NewSheet, fields, "the sheet")
    sheet = Sheet(**new.model_dump(exclude={"current_hp", "temp_hp"}))
    hp = new.hp if new.current_hp is None else min(new.current_hp, new.hp)
    return Creature(who=who, sheet=sheet, options=options, hp=hp, temp_hp=new.temp_hp)


def change_sheet(scene: Scene, step: ChangeSheet) -> None:
    creature = scene.creature
    sheet = merged(creature.sheet, step.sheet, "the sheet")
    if sheet != creature.sheet:
        change_max_hp(creature, creature.sheet.hp, sheet.hp, hp_follows=sheet.hp_follows_max)
        creature.sheet = sheet
        scene.tell("Common", "sheet_changed")
    set_temp_hp(scene, step.sheet)


def change_options(scene: Scene, step: ChangeOptions) -> None:
    options = merged(scene.creature.options, step.options, "the options")
    if options != scene.creature.options:
        scene.creature.options = options
        scene.tell("Common", "options_changed")
