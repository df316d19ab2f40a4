"""The steps of Novus, and its answers to what a table asks of any ruleset."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import TypeAdapter

from bleedout_rules.core.common_steps import Advance, Correct, Restore
from bleedout_rules.core.conditions import stock_conditions
from bleedout_rules.core.manifest import Display
from bleedout_rules.core.parsing import parse
from bleedout_rules.core.ruleset import Rule, Ruleset, Step, Treatment
from bleedout_rules.core.status import Healer, NovusView, Status
from bleedout_rules.novus import (
    bleeding,
    care,
    damage,
    first_aid,
    override,
    recovery,
    sheet_changes,
    states,
    status,
)
from bleedout_rules.novus.context import NovusContext
from bleedout_rules.novus.creature import Creature
from bleedout_rules.novus.odds import NovusChoices
from bleedout_rules.novus.sheet import Options, Sheet


class Novus(Ruleset[Creature]):
    name = "novus"
    round_seconds = 5
    skill_field = "first_aid"
    has_saves = False
    options = Options
    context = NovusContext
    storage = TypeAdapter(Creature)
    odds = NovusChoices
    sheet_model = Sheet
    pools_model = override.Pools
    view_model = NovusView
    conditions = stock_conditions(*get_args(states.Condition))
    display = Display(
        figures=["bleeds"],
        beside={"bleeding": "bleeds"},
        lasting="stat_damage",
        newsworthy=["bleeds"],
    )
    event_roles = {"rested_hours": "rest_summary"}
    from_actor = {name: name for name in ("con", "con_bonus", "first_aid", "first_aid_ranks")}
    activities = ("rest", "complete")
    rules = {
        "damage": Rule(damage.Damage, damage.damage, by_player=True),
        "stop_bleeding": Rule(first_aid.StopBleeding, first_aid.stop_bleeding, hud="form"),
        "stabilize": Rule(first_aid.Attempt, first_aid.stabilize, hud="form"),
        "first_aid": Rule(first_aid.FirstAid, first_aid.first_aid, hud="form", in_triage=True),
        "restore": Rule(Restore, recovery.restore, by_player=True),
        "stat_damage": Rule(recovery.StatDamage, recovery.stat_damage),
        "rest": Rule(recovery.Rest, recovery.rest, "rest"),
        "start_turn": Rule(Step, bleeding.start_turn, "time"),
        "end_turn": Rule(Step, bleeding.end_turn, "time"),
        "advance": Rule(Advance, bleeding.advance, "time"),
        "correct": Rule(Correct, damage.correct, by_player=True),
        "override": Rule(override.Override, override.override, "override"),
        "sheet": Rule(sheet_changes.ChangeSheet, sheet_changes.change_sheet, "housekeeping"),
        "options": Rule(sheet_changes.ChangeOptions, sheet_changes.change_options, "housekeeping"),
    }

    def create(
        self, who: str, sheet: Mapping[str, object], options: Mapping[str, object]
    ) -> Creature:
        chosen = parse(Options, options, "the options")
        return self.introduce(sheet_changes.new_creature(who, sheet, chosen))

    def view(self, creature: Creature) -> NovusView:
        return status.view(creature)

    def status(self, creature: Creature) -> Status:
        return status.status(creature)

    def sheet(self, creature: Creature) -> dict[str, Any]:
        return creature.sheet.model_dump()

    def is_at_risk(self, creature: Creature) -> bool:
        return states.is_at_risk(creature)

    def needs_rest(self, creature: Creature) -> bool:
        return recovery.needs_rest(creature)

    def is_ticking(self, creature: Creature) -> bool:
        return states.is_at_risk(creature)

    def quiet_rounds(self, creature: Creature) -> int | None:
        return None if creature.dead else bleeding.rounds_to_next_level(creature)

    def skill(self, creature: Creature) -> Healer | None:
        return care.skill(creature)

    def can_work(self, creature: Creature, *, by_self: bool = False) -> bool:
        return care.can_work(creature, by_self)

    def treatment(
        self, creature: Creature, healer: Healer, *, by_self: bool = False
    ) -> Treatment | None:
        return care.treatment(creature, healer, by_self)

    def leaving_step(self, creature: Creature) -> Step | None:
        return None

    def spoils_work(self, before: Creature, after: Creature) -> bool:
        """A try takes one round, so there is no work to lose."""
        return False

    def rest_step(
        self, days: int, activity: str, carer: Healer | None, skip_lethal_roll: bool | None = None
    ) -> Step:
        hours = days * recovery.HOURS_IN_A_DAY
        return self.parse_step({"do": "rest", "hours": hours, "bed": activity == "complete"})

    def night_step(self) -> Step:
        return self.parse_step({"do": "rest", "hours": recovery.HOURS_OF_SLEEP})
