"""Birthright's steps, and its answers to what a table asks of any ruleset."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import TypeAdapter

from bleedout_rules.birthright import (
    ability_damage,
    care,
    critical_wounds,
    damage,
    exertion,
    first_aid,
    healing,
    override,
    recovery,
    sheet_changes,
    status,
    tending,
    trauma,
    turns,
)
from bleedout_rules.birthright.context import BirthrightContext
from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.display import DISPLAY, EVENT_ROLES
from bleedout_rules.birthright.odds import BirthrightChoices
from bleedout_rules.birthright.sheet import Options, Sheet
from bleedout_rules.birthright.wound_effects import Condition
from bleedout_rules.birthright.wound_level import is_at_risk
from bleedout_rules.core.common_steps import Advance, Correct, Restore
from bleedout_rules.core.conditions import stock_conditions
from bleedout_rules.core.happenings import Happening, Healed
from bleedout_rules.core.parsing import parse
from bleedout_rules.core.ruleset import Rule, Ruleset, Step, Treatment
from bleedout_rules.core.status import BirthrightView, Healer, Status


class Birthright(Ruleset[Creature]):
    name = "birthright"
    round_seconds = 6
    skill_field = "heal"
    has_saves = True
    options = Options
    context = BirthrightContext
    storage = TypeAdapter(Creature)
    odds = BirthrightChoices
    sheet_model = Sheet
    pools_model = override.Pools
    view_model = BirthrightView
    conditions = stock_conditions(*get_args(Condition))
    display = DISPLAY
    event_roles = EVENT_ROLES
    from_actor = {name: name for name in ("str", "con", "size", "level", "fort", "heal")}
    activities = ("active", "rest", "complete")
    rules = {
        "damage": Rule(damage.Damage, damage.damage, by_player=True),
        "exert": Rule(
            Step, exertion.exert, "attempt", by_player=True, hud="button", follows="exerted"
        ),
        "attacked": Rule(Step, exertion.attacked, follows="attacked"),
        "act": Rule(Step, exertion.act, "attempt", by_player=True, hud="button"),
        "stand": Rule(Step, trauma.stand, "attempt", by_player=True, hud="button"),
        "disturb": Rule(Step, critical_wounds.disturb, hud="button"),
        "tend": Rule(tending.Tend, tending.tend, hud="form", stop={"heal": None}),
        "first_aid": Rule(first_aid.FirstAid, first_aid.first_aid, hud="form", in_triage=True),
        "restore": Rule(Restore, healing.restore, by_player=True),
        "cure": Rule(healing.Cure, healing.cure, by_player=True, hud="choices"),
        "rest": Rule(recovery.Rest, recovery.rest, "rest"),
        "ability_damage": Rule(ability_damage.AbilityDamage, ability_damage.ability_damage),
        "start_turn": Rule(Step, turns.start_turn, "time"),
        "end_turn": Rule(Step, turns.end_turn, "time"),
        "advance": Rule(Advance, turns.advance, "time"),
        "correct": Rule(Correct, damage.correct, by_player=True),
        "override": Rule(override.Override, override.override, "override"),
        "sheet": Rule(sheet_changes.ChangeSheet, sheet_changes.change_sheet, "housekeeping"),
        "options": Rule(sheet_changes.ChangeOptions, sheet_changes.change_options, "housekeeping"),
    }

    def steps_for(self, happening: Happening) -> list[dict[str, Any]]:
        if isinstance(happening, Healed) and happening.cure:
            spell = happening.cure.model_dump(exclude_none=True)
            return [{"do": "cure", **spell, "amount": happening.amount}]
        return super().steps_for(happening)

    def create(
        self, who: str, sheet: Mapping[str, object], options: Mapping[str, object]
    ) -> Creature:
        chosen = parse(Options, options, "the options")
        return self.introduce(sheet_changes.new_creature(who, sheet, chosen))

    def view(self, creature: Creature) -> BirthrightView:
        return status.view(creature)

    def status(self, creature: Creature) -> Status:
        return status.status(creature)

    def sheet(self, creature: Creature) -> dict[str, Any]:
        return creature.sheet.model_dump()

    def is_at_risk(self, creature: Creature) -> bool:
        return is_at_risk(creature)

    def needs_rest(self, creature: Creature) -> bool:
        return recovery.needs_rest(creature)

    def is_ticking(self, creature: Creature) -> bool:
        return turns.rounds_to_next_change(creature) is not None

    def quiet_rounds(self, creature: Creature) -> int | None:
        return care.quiet_rounds(creature)

    def skill(self, creature: Creature) -> Healer | None:
        return care.skill(creature)

    def can_work(self, creature: Creature, *, by_self: bool = False) -> bool:
        return care.can_work(creature)

    def treatment(
        self, creature: Creature, healer: Healer, *, by_self: bool = False
    ) -> Treatment | None:
        return care.treatment(creature, healer, by_self)

    def leaving_step(self, creature: Creature) -> Step | None:
        return None if creature.tender is None else care.tend(None)

    def spoils_work(self, before: Creature, after: Creature) -> bool:
        return care.spoils_work(before, after)

    def rest_step(
        self, days: int, activity: str, carer: Healer | None, skip_lethal_roll: bool | None = None
    ) -> Step:
        return self.parse_step(
            {
                "do": "rest",
                "days": days,
                "activity": activity,
                "carer": carer.bonus if carer else None,
                "skip_lethal_roll": skip_lethal_roll,
            }
        )

    def night_step(self) -> Step:
        return self.rest_step(1, "rest", None)
