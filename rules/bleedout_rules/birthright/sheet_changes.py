"""B1: a new creature, and a change of sheet or options, which is no damage."""

from collections.abc import Mapping
from typing import Annotated, Any

from bleedout_rules.birthright import pools
from bleedout_rules.birthright.context import BirthrightContext
from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.sheet import NewSheet, Options, Sheet, SheetChange, max_hp, max_wp
from bleedout_rules.core.parsing import parse, some_fields_of
from bleedout_rules.core.ruleset import Step
from bleedout_rules.core.sheet_changes import change_max_hp, follow_maximum, merged, set_temp_hp


class ChangeSheet(Step):
    sheet: Annotated[dict[str, Any], some_fields_of(SheetChange, "the sheet")]


class ChangeOptions(Step):
    options: Annotated[dict[str, Any], some_fields_of(Options, "the options")]


def new_creature(who: str, fields: Mapping[str, object], options: Options) -> Creature:
    new = parse(NewSheet, fields, "the sheet")
    sheet = Sheet(**new.model_dump(exclude={"current_hp", "temp_hp"}))
    hp, wp = max_hp(sheet), max_wp(sheet, options)
    creature = Creature(who=who, sheet=sheet, options=options, max_hp=hp, hp=hp, max_wp=wp, wp=wp)
    creature.temp_hp = new.temp_hp
    if new.current_hp is not None:
        # Points below 0 were real damage, so they go on into wound points: adding never heals.
        pools.lose_hp_first(creature, max(0, hp - new.current_hp))
    return creature


def change_sheet(context: BirthrightContext, step: ChangeSheet) -> None:
    creature = context.creature
    sheet = merged(creature.sheet, step.sheet, "the sheet")
    if sheet != creature.sheet:
        creature.sheet = sheet
        _follow_maxima(creature)
        context.tell("B1", "sheet_changed")
    set_temp_hp(context, step.sheet)


def change_options(context: BirthrightContext, step: ChangeOptions) -> None:
    creature = context.creature
    options = merged(creature.options, step.options, "the options")
    if options != creature.options:
        creature.options = options
        _follow_maxima(creature)
        context.tell("B1", "options_changed")


def _follow_maxima(creature: Creature) -> None:
    hp, wp = max_hp(creature.sheet), max_wp(creature.sheet, creature.options)
    change_max_hp(creature, creature.max_hp, hp, hp_follows=creature.sheet.hp_follows_max)
    change = wp - creature.max_wp
    creature.wp, creature.wp_debt = follow_maximum(creature.wp, creature.wp_debt, change)
    creature.max_hp, creature.max_wp = hp, wp
    if creature.has_strength:
        creature.hp = max(creature.hp, 0)
    else:
        creature.lethal = 0
