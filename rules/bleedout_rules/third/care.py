"""Who can give T4's help, and what they try next."""

from functools import lru_cache

from bleedout_rules.core import Healer, Treatment, Urgency

from . import states
from .aid import Attempt, why_not_stabilize
from .creature import Creature
from .rolls import HEAL_DC


def can_work(creature: Creature, by_self: bool = False) -> bool:
    """A Heal check is a standard action, which would leave a disabled healer dying."""
    is_down = creature.dead or creature.hp <= 0 or states.is_unconscious(creature)
    return not is_down and "helpless" not in creature.forced_on


def can_help(creature: Creature, healer: Healer, by_self: bool) -> bool:
    return healer.bonus + 20 >= HEAL_DC and (not by_self or can_work(creature))


def treatment(creature: Creature, healer: Healer, by_self: bool = False) -> Treatment | None:
    """The bleed comes first, since its next loss would undo any stabilising."""
    if creature.dead or not can_help(creature, healer, by_self):
        return None
    if creature.bleed:
        return _attempt("stop_bleeding", healer.bonus, Urgency.NOW)
    if why_not_stabilize(creature):
        return None
    if states.is_dying(creature):
        return _attempt("stabilize", healer.bonus, Urgency.NOW)
    urgency = Urgency.SOON if states.is_at_risk(creature) else Urgency.OUT_OF_DANGER
    return _attempt("stabilize", healer.bonus, urgency)


def treatments(creature: Creature, healer: Healer, by_self: bool = False) -> list[Treatment]:
    applies = {"stop_bleeding": creature.bleed, "stabilize": not why_not_stabilize(creature)}
    return [_attempt(do, healer.bonus, Urgency.NOW) for do in applies if applies[do]]


@lru_cache(maxsize=256)
def _attempt(do: str, bonus: int, urgency: Urgency) -> Treatment:
    return Treatment(Attempt(do=do, skill=bonus), 1, urgency, public=True)
