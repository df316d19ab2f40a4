"""Birthright as a ruleset: which of its functions plays each step and answers each question."""

from functools import partial

from bleedout_rules.core import Advance, Correct, Restore, Rule, Ruleset, Step, stock_conditions
from bleedout_rules.core.common_rules import restore
from bleedout_rules.core.happenings import Happening, Healed
from bleedout_rules.core.model import Fields

from . import (
    ability_damage,
    care,
    critical_wounds,
    damage,
    exertion,
    first_aid,
    healing,
    magic,
    override,
    pools,
    recovery,
    status,
    tending,
    trauma,
    turns,
    wound_effects,
)
from .context import Context
from .creature import Creature
from .demo import DEMO
from .display import DISPLAY, EVENT_ROLES
from .odds import BirthrightChoices
from .sheet import SIZE_KEYS, Options, Sheet, max_hp, max_wp
from .wound_level import is_at_risk


class Birthright(Ruleset[Creature]):
    name = "birthright"
    creature_type = Creature
    context = Context
    conditions = stock_conditions(
        "bleeding",
        "dead",
        "dying",
        "helpless",
        "prone",
        "stable",
        "staggered",
        "stunned",
        "unconscious",
    )
    rules = {
        "damage": Rule(damage.Damage, damage.damage),
        "restore": Rule(Restore, partial(restore, rule="B14")),
        "cure": Rule(healing.Cure, healing.cure, by_player=True, hud="choices"),
        "ritual": Rule(magic.Ritual, magic.ritual, hud="choices"),
        "tend": Rule(tending.Tend, tending.tend, hud="form", stop={"heal": None}),
        "first_aid": Rule(first_aid.FirstAid, first_aid.first_aid, hud="form", in_triage=True),
        "exert": Rule(
            Step, exertion.exert, "attempt", by_player=True, hud="button", follows="exerted"
        ),
        "attacked": Rule(Step, exertion.attacked, follows="attacked"),
        "act": Rule(Step, exertion.act, "attempt", by_player=True, hud="button"),
        "stand": Rule(Step, trauma.stand, "attempt", by_player=True, hud="button"),
        "disturb": Rule(Step, critical_wounds.disturb, hud="button"),
        "rest": Rule(recovery.Rest, recovery.rest),
        "ability_damage": Rule(ability_damage.AbilityDamage, ability_damage.ability_damage),
        "set_ability_damage": Rule(
            ability_damage.SetAbilityDamage, ability_damage.set_ability_damage, follows="counted"
        ),
        "start_turn": Rule(Step, turns.start_turn),
        "end_turn": Rule(Step, turns.end_turn),
        "advance": Rule(Advance, turns.advance),
        "correct": Rule(Correct, damage.correct),
    }

    has_saves = True
    view_model = status.BirthrightView
    override_handler = override.BirthrightOverrideHandler
    magic_type = magic.BirthrightMagic
    odds = BirthrightChoices
    display = DISPLAY
    event_roles = EVENT_ROLES
    from_actor = {name: name for name in ("str", "con", "size", "level", "fort", "heal")}
    mirrors = ability_damage.MIRRORS
    remedies = recovery.REMEDIES
    synonyms = {"size": SIZE_KEYS}
    demo = DEMO

    is_at_risk = staticmethod(is_at_risk)
    quiet_rounds = staticmethod(care.quiet_rounds)
    needs_rest = staticmethod(recovery.needs_rest)
    was_harmed = staticmethod(damage.was_harmed)
    went_down = staticmethod(damage.went_down)
    shown = staticmethod(wound_effects.conditions)
    view_fields = staticmethod(status.view_fields)
    reasons = staticmethod(status.reasons)
    severity = staticmethod(status.severity)
    deadline = staticmethod(status.deadline)
    death_at = staticmethod(status.death_at)
    applicable = staticmethod(status.applicable)
    hampered = staticmethod(status.hampered)
    can_work = staticmethod(care.can_work)
    treatment = staticmethod(care.treatment)
    treatments = staticmethod(care.treatments)
    leaving_step = staticmethod(care.leaving_step)
    spoils_work = staticmethod(care.spoils_work)

    def new_creature(
        self, who: str, sheet: Sheet, options: Options, current_hp: int | None
    ) -> Creature:
        hp, wp = max_hp(sheet), max_wp(sheet, options)
        creature = Creature(who=who, sheet=sheet, options=options, hp=hp, max_wp=wp, wp=wp)
        if current_hp is not None:
            # Points below 0 were real damage, so they go on into wound points (B1).
            pools.lose_hp_first(creature, max(0, hp - current_hp))
        return creature

    def steps_for(self, happening: Happening) -> list[Fields]:
        if isinstance(happening, Healed) and happening.cure:
            return [magic.step_for(happening.cure, happening.amount)]
        return super().steps_for(happening)
