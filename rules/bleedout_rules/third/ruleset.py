"""Third as a ruleset: which of its functions plays each step and answers each question."""

from bleedout_rules.core import (
    Advance,
    BleedingDamage,
    Condition,
    Display,
    Rule,
    Ruleset,
    Step,
    stock_conditions,
)
from bleedout_rules.core.happenings import Happening, Healed
from bleedout_rules.core.model import Fields

from . import aid, care, damage, recovery, states, status, turns
from .context import Context
from .creature import Creature
from .demo import DEMO
from .magic import ThirdMagic
from .odds import ThirdChoices
from .override import ThirdOverrideHandler

STOCK = stock_conditions("bleeding", "dead", "dying", "helpless", "prone", "stable", "unconscious")


class Third(Ruleset[Creature]):
    name = "third"
    creature_type = Creature
    context = Context
    conditions = {
        "disabled": Condition(icon="disabled.svg", tone="hurt", weight="vital"),
        **STOCK,
        # These mean just what they do in the game systems, so their own statuses serve.
        **{name: STOCK[name].but(statuses=[name]) for name in ("stable", "dying")},
    }
    rules = {
        "damage": Rule(BleedingDamage, damage.damage),
        "restore": Rule(aid.Restore, aid.restore),
        "stabilize": Rule(aid.Attempt, aid.stabilize, hud="form", in_triage=True),
        "stop_bleeding": Rule(aid.Attempt, aid.stop_bleeding, hud="form"),
        "exert": Rule(Step, aid.exert, by_player=True, hud="button", follows="exerted"),
        "stand": Rule(Step, aid.stand, "attempt", by_player=True, hud="button"),
        "rest": Rule(recovery.Rest, recovery.rest),
        "start_turn": Rule(Step, turns.start_turn),
        "advance": Rule(Advance, turns.advance),
    }

    has_saves = True
    view_model = status.ThirdView
    override_handler = ThirdOverrideHandler
    magic_type = ThirdMagic
    odds = ThirdChoices
    display = Display(
        figures=["bleed"], beside={"bleeding": "bleed"}, newsworthy=["bleed"], negative_hp=True
    )
    event_roles = {"rested_days": "rest_summary", "rest_needs_constitution": "rest_obstacle"}
    from_actor = {name: name for name in ("con", "level", "fort", "heal")}
    checks = {"recovery": "con_bonus"}
    synonyms = {"do": {"stabilise": "stabilize"}, "death_at": {"constitution": "con"}}
    demo = DEMO

    is_at_risk = staticmethod(states.is_at_risk)
    quiet_rounds = staticmethod(turns.quiet_rounds)
    severity = staticmethod(status.severity)
    deadline = staticmethod(status.deadline)
    death_at = staticmethod(states.death_line)
    applicable = staticmethod(status.applicable)
    can_work = staticmethod(care.can_work)
    treatment = staticmethod(care.treatment)
    treatments = staticmethod(care.treatments)

    def is_available(self, creature: Creature, by_self: bool = False) -> bool:
        """One who comes round is still disabled, so time alone brings no healer back to work."""
        return self.skill(creature) is not None and self.can_work(creature)

    def steps_for(self, happening: Happening) -> list[Fields]:
        """A cure at full hit points gives none, but must still stop a bleed."""
        if isinstance(happening, Healed) and happening.cure:
            return [{"do": "restore", "amount": max(1, happening.amount)}]
        return super().steps_for(happening)
