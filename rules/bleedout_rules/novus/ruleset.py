"""Novus as a ruleset: which of its functions plays each step and answers each question."""

from functools import partial

from pydantic import TypeAdapter, ValidationError

from bleedout_rules.core import (
    Advance,
    BleedingDamage,
    Display,
    Healer,
    Restore,
    Rule,
    Ruleset,
    Step,
    stock_conditions,
)
from bleedout_rules.core.common_rules import restore
from bleedout_rules.core.rests import DAY_HOURS

from . import bleeding, care, damage, first_aid, magic, override, recovery, states, status
from .context import Context
from .creature import Creature
from .demo import DEMO

STAT = TypeAdapter(recovery.Stat)


class Novus(Ruleset[Creature]):
    name = "novus"
    creature_type = Creature
    context = Context
    conditions = stock_conditions("bleeding", "dead", "dying", "helpless", "stable", "unconscious")
    rules = {
        "damage": Rule(BleedingDamage, damage.damage),
        "restore": Rule(Restore, partial(restore, rule="N5")),
        "stop_bleeding": Rule(first_aid.StopBleeding, first_aid.stop_bleeding, hud="form"),
        "stabilize": Rule(first_aid.Attempt, first_aid.stabilize, hud="form"),
        "stabilize_unrolled": Rule(Step, magic.stabilize_unrolled),
        "first_aid": Rule(first_aid.FirstAid, first_aid.first_aid, hud="form", in_triage=True),
        "rest": Rule(recovery.Rest, recovery.rest),
        "stat_damage": Rule(recovery.StatDamage, recovery.stat_damage),
        "set_stat_damage": Rule(
            recovery.SetStatDamage, recovery.set_stat_damage, follows="counted"
        ),
        "end_turn": Rule(Step, bleeding.end_turn),
        "advance": Rule(Advance, bleeding.advance),
    }

    round_seconds = 5
    view_model = status.NovusView
    override_handler = override.NovusOverrideHandler
    magic_type = magic.NovusMagic
    display = Display(
        figures=["bleeds"],
        beside={"bleeding": "bleeds"},
        lasting="stat_damage",
        newsworthy=["bleeds"],
    )
    event_roles = {
        "rested_hours": "rest_summary",
        "rest_too_frail": "rest_obstacle",
        "stats_need_bed": "rest_obstacle",
    }
    from_actor = {name: name for name in ("con", "con_bonus", "first_aid", "first_aid_ranks")}
    mirrors = recovery.MIRRORS
    undamaged = ("con",)
    remedies = recovery.REMEDIES
    activities = ("rest", "complete")
    synonyms = {"do": {"stabilise": "stabilize"}}
    demo = DEMO

    is_at_risk = staticmethod(states.is_at_risk)
    needs_rest = staticmethod(recovery.needs_rest)
    shown = staticmethod(states.conditions)
    reasons = staticmethod(status.reasons)
    severity = staticmethod(status.severity)
    deadline = staticmethod(status.deadline)
    death_at = staticmethod(states.death_line)
    applicable = staticmethod(status.applicable)
    can_work = staticmethod(care.can_work)
    treatment = staticmethod(care.treatment)
    treatments = staticmethod(care.treatments)

    def quiet_rounds(self, creature: Creature) -> int | None:
        return None if creature.dead else bleeding.rounds_to_next_level(creature)

    def rest_step(
        self,
        days: int,
        activity: str,
        carer: Healer | None,
        nights: int = 0,
        hours_slept: int = 0,
        **choices: object,
    ) -> Step | None:
        hours, bed = days * DAY_HOURS - hours_slept, activity == "complete"
        slept = {"hours_slept": hours_slept} if hours_slept else {}
        return (
            self.parse_step({"do": "rest", "hours": hours, "bed": bed, **slept}) if days else None
        )

    def sleep_step(
        self, hours: float, is_long: bool, activity: str, carer: Healer | None, **choices: object
    ) -> Step | None:
        if hours < recovery.HOURS_OF_SLEEP:
            return None
        return self.parse_step({"do": "rest", "hours": int(hours), "bed": activity == "complete"})

    def days_of_rest(self, rest: recovery.Rest) -> int:
        return rest.hours // DAY_HOURS

    def normalise_key(self, field: str, key: str) -> str | None:
        """A name that is no stat stays as typed, for the message that will quote it."""
        try:
            return STAT.validate_python(key) if field == "stat_damage" else None
        except ValidationError:
            return key
