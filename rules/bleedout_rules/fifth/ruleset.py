"""Fifth as a ruleset: which of its functions plays each step and answers each question."""

from collections.abc import Mapping
from typing import Any

from bleedout_rules.core import (
    Advance,
    Display,
    Healer,
    Rule,
    Ruleset,
    Step,
    SystemRules,
    stock_conditions,
)
from bleedout_rules.core.rests import days_in

from . import damage, death_saves, recovery, stable, status
from .context import Context
from .counts import COUNTS, SetCounts, set_counts
from .creature import Creature
from .demo import DEMO
from .magic import FifthMagic
from .override import FifthOverrideHandler
from .sheet import Options, Sheet


class Fifth(Ruleset[Creature]):
    name = "fifth"
    creature_type = Creature
    context = Context
    conditions = stock_conditions("dead", "dying", "prone", "stable", "unconscious")
    rules = {
        "damage": Rule(damage.Damage, damage.damage),
        "restore": Rule(recovery.Restore, recovery.restore),
        "stabilize": Rule(stable.Stabilize, stable.stabilize, hud="form"),
        "death_save": Rule(
            death_saves.DeathSave, death_saves.death_save, hud="button", follows="saved"
        ),
        "set_counts": Rule(SetCounts, set_counts, follows="counted"),
        "stand": Rule(Step, damage.stand, by_player=True, hud="button"),
        "exhaust": Rule(recovery.Exhaust, recovery.exhaust, hud="form"),
        "rest": Rule(recovery.Rest, recovery.rest),
        "start_turn": Rule(Step, death_saves.start_turn),
        "advance": Rule(Advance, death_saves.advance),
    }

    has_saves = True
    view_model = status.FifthView
    override_handler = FifthOverrideHandler
    magic_type = FifthMagic
    display = Display(figures=[*COUNTS], counters=[*COUNTS], newsworthy=[*COUNTS])
    event_roles = {"long_rested": "rest_summary", "rest_gives_no_hp": "rest_obstacle"}
    from_actor = {"death_save": "death_save", "medicine": "heal", "fort": "fort"}
    mirrors = {
        "successes": "death_successes",
        "failures": "death_failures",
        "exhaustion": "exhaustion",
    }
    synonyms = {"do": {"stabilise": "stabilize"}}
    demo = DEMO

    quiet_rounds = staticmethod(status.quiet_rounds)
    needs_rest = staticmethod(recovery.needs_rest)
    severity = staticmethod(status.severity)
    deadline = staticmethod(status.deadline)
    applicable = staticmethod(status.applicable)
    can_work = staticmethod(stable.can_work)
    treatment = staticmethod(stable.treatment)

    def is_at_risk(self, creature: Creature) -> bool:
        return creature.is_dying

    def sleep_step(
        self, hours: float, is_long: bool, activity: str, carer: Healer | None, **choices: object
    ) -> Step | None:
        """A long rest is one long rest, whether the world's rules give it an hour or a week."""
        if is_long:
            return self.parse_step({"do": "rest"})
        return self.parse_step({"do": "rest", "short": True}) if days_in(hours) else None

    def system_rules(self, options: Mapping[str, Any]) -> SystemRules:
        return SystemRules(rest_heals=options["long_rest_heals"], save_dc=options["death_save_dc"])

    def new_creature(
        self, who: str, sheet: Sheet, options: Options, current_hp: int | None
    ) -> Creature:
        creature = super().new_creature(who, sheet.but(exhaustion=0), options, current_hp)
        creature.exhaustion = sheet.exhaustion
        return creature
