"""What a healer who is assigned to a patient does for it, by B12 and B13."""

from dataclasses import replace
from functools import lru_cache

from bleedout_rules.core import Healer, Phrase, Step, Treatment, Urgency

from . import critical_wounds, serious_wounds, tending, turns
from .creature import Creature
from .first_aid import WORK, FirstAid, why_no_first_aid
from .wound_effects import conditions
from .wound_level import Wound, bleeding_wound, wound_level

STOPS_A_HEALER = ("dead", "helpless", "stunned", "unconscious")
ROUNDS_IN_A_MINUTE = 10


def can_work(creature: Creature, by_self: bool = False) -> bool:
    return conditions(creature).keys().isdisjoint(STOPS_A_HEALER)


def treatment(creature: Creature, healer: Healer, by_self: bool = False) -> Treatment | None:
    if bleeding_wound(creature):
        # B12: the one who tends is another creature.
        return None if by_self else Treatment(tend(healer.bonus), 0, _urgency(creature, healer))
    if creature.dead or why_no_first_aid(creature):
        return None
    rounds = WORK[wound_level(creature)].minutes * ROUNDS_IN_A_MINUTE
    step = FirstAid(do="first_aid", heal=healer.bonus)
    return Treatment(step, rounds, Urgency.OUT_OF_DANGER, public=True)


def treatments(creature: Creature, healer: Healer, by_self: bool = False) -> list[Treatment]:
    """Tending has no check of its own, so its detail gives the DC of those that it takes over."""
    needed = treatment(creature, healer, by_self)
    if needed is None:
        return []
    if wound := bleeding_wound(creature):
        dc = critical_wounds.DC if wound is Wound.CRITICAL else serious_wounds.DC
        detail = Phrase(key=f"treat.{wound.id}", facts={"dc": creature.dc(dc)})
        needed = replace(needed, public=True, detail=detail)
    return [needed]


def leaving_step(creature: Creature) -> Step | None:
    return None if creature.tender is None else tend(None)


@lru_cache(maxsize=64)
def tend(bonus: int | None) -> tending.Tend:
    return tending.Tend(do="tend", heal=bonus)


def quiet_rounds(creature: Creature) -> int | None:
    rounds = turns.rounds_to_next_change(creature)
    if rounds and (until_needed := _rounds_before_survival_roll(creature)):
        return min(rounds, until_needed)
    return rounds


def spoils_work(before: Creature, after: Creature) -> bool:
    """Compares points lost, so that a lower maximum does not count as harm."""
    lost = [(each.max_hp - each.hp, each.max_wp - each.wp, each.lethal) for each in (before, after)]
    return any(now > then for then, now in zip(*lost, strict=True))


def _urgency(creature: Creature, healer: Healer) -> Urgency:
    if not creature.is_outdone_by(healer.bonus):
        return Urgency.LATER
    if creature.lethal or _rounds_before_survival_roll(creature) == 0:
        return Urgency.NOW
    if creature.kept_care is not None and creature.kept_care >= healer.bonus:
        return Urgency.LATER
    begun = creature.tender == healer.bonus
    needed = tending.turns_of_care_left(creature) if begun else tending.TURNS_OF_CARE
    return Urgency.SOON if needed <= serious_wounds.turns_to_save(creature) else Urgency.LATER


def _rounds_before_survival_roll(creature: Creature) -> int | None:
    """With no WP left, a failed B8 save brings a survival roll, which only a tender can make."""
    if creature.wp or bleeding_wound(creature) is not Wound.SERIOUS:
        return None
    return serious_wounds.turns_to_save(creature) - 1
