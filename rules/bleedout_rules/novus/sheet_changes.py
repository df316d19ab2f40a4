"""A new creature, and a change of sheet or options, which is no damage."""

from collections.abc import Mapping
from typing import Annotated, Any

from bleedout_rules.core.parsing import parse, some_fields_of
from bleedout_rules.core.ruleset import Step
from bleedout_rules.core.sheet_changes import change_max_hp, merged, set_temp_hp
from bleedout_rules.novus.context import NovusContext
from bleedout_rules.novus.creature import Creature
from bleedout_rules.novus.sheet import NewSheet, Options, Sheet, SheetChange


class ChangeSheet(Step):
    sheet: Annotated[dict[str, Any], some_fields_of(SheetChange, "the sheet")]


class ChangeOptions(Step):
    options: Annotated[dict[str, Any], some_fields_of(Options, "the options")]


def new_creature(who: str, fields: Mapping[str, object], options: Options) -> Creature:
    new = parse(NewSheet, fields, "the sheet")
    sheet = Sheet(**new.model_dump(exclude={"current_hp", "temp_hp"}))
    hp = new.hp if new.current_hp is None else min(new.current_hp, new.hp)
    return Creature(who=who, sheet=sheet, options=options, hp=hp, temp_hp=new.temp_hp)


def change_sheet(context: NovusContext, step: ChangeSheet) -> None:
    creature = context.creature
    sheet = merged(creature.sheet, step.sheet, "the sheet")
    if sheet != creature.sheet:
        change_max_hp(creature, creature.sheet.hp, sheet.hp, hp_follows=sheet.hp_follows_max)
        creature.sheet = sheet
        context.tell("Common", "sheet_changed")
    set_temp_hp(context, step.sheet)


def change_options(context: NovusContext, step: ChangeOptions) -> None:
    options = merged(context.creature.options, step.options, "the options")
    if options != context.creature.options:
        context.creature.options = options
        context.tell("Common", "options_changed")
