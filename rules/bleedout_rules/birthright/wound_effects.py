"""B6: what a wound does, and the conditions that a creature shows."""

from functools import cache
from typing import Literal, NamedTuple

from bleedout_rules.core import ConditionSource
from bleedout_rules.core.creature import DEATH

from .creature import Creature
from .wound_level import DEEP_WOUNDS, Wound, wound_level


class Effects(NamedTuple):
    grade: int
    """Which of the option `penalties` applies, counted from 1. With 0, none does."""
    condition: str | None
    exertion: Literal["free", "save", "reopens", "collapses"]


NONE = Effects(0, None, "free")
LIGHT = Effects(1, None, "free")
TREATED_MODERATE = Effects(1, "staggered", "free")
MODERATE = Effects(2, "staggered", "save")
STABLE_SERIOUS = Effects(3, "staggered", "reopens")
SERIOUS = Effects(3, "stunned", "collapses")
# Its exertion matters only if the GM has forced `unconscious` off.
CRITICAL = Effects(3, "unconscious", "reopens")

UNTREATED = {
    Wound.LIGHT: LIGHT,
    Wound.MODERATE: MODERATE,
    Wound.SERIOUS: SERIOUS,
    Wound.CRITICAL: CRITICAL,
    Wound.DYING: CRITICAL,
}
TREATED = {
    Wound.MODERATE: TREATED_MODERATE,
    Wound.SERIOUS: MODERATE,
    Wound.CRITICAL: STABLE_SERIOUS,
    Wound.DYING: CRITICAL,
}

TRAUMA_STUN = ConditionSource("stunned", "trauma")
TRAUMA_STAGGER = ConditionSource("staggered", "trauma")


def effects(creature: Creature) -> Effects:
    if not creature.has_constitution:
        return NONE
    row = (TREATED if creature.treated else UNTREATED).get(wound_level(creature), NONE)
    return STABLE_SERIOUS if row is SERIOUS and creature.is_stable else row


def penalty(creature: Creature) -> int:
    return -(0, *creature.options.penalties)[effects(creature).grade]


def is_unconscious(creature: Creature) -> bool:
    return _is_unconscious(creature, effects(creature))


def _is_unconscious(creature: Creature, row: Effects) -> bool:
    return creature.has("unconscious", creature.knocked_out_turns > 0 or row is CRITICAL)


def is_helpless(creature: Creature) -> bool:
    return creature.has("helpless", is_unconscious(creature))


def is_under_timed_stun(creature: Creature) -> bool:
    return creature.has("stunned", bool(creature.stun) or creature.winded)


def conditions(creature: Creature) -> dict[str, ConditionSource]:
    """Each condition that it shows, with its source."""
    if creature.dead:
        return {"dead": DEATH}
    shown = creature.shown(sources(creature))
    hidden: tuple[str, ...] = ()
    if "unconscious" in shown:
        hidden = ("stunned", "staggered")
    elif "stunned" in shown:
        hidden = ("staggered",)
    return {c: shown[c] for c in sorted(shown) if c not in hidden or c in creature.forced_on}


def sources(creature: Creature) -> list[ConditionSource]:
    """Includes the sources of conditions that a worse one hides."""
    if creature.dead:
        return []
    found, row = [], effects(creature)
    if _is_unconscious(creature, row):
        found.append(ConditionSource("helpless", "with_unconsciousness", "B6"))
    if creature.prone:
        found.append(ConditionSource("prone", "prone"))
    if creature.has_constitution:
        found += _wound_sources(creature, row.condition) + _timed_sources(creature)
    return found


def _wound_sources(creature: Creature, condition: str | None) -> list[ConditionSource]:
    found = []
    wound = wound_level(creature)
    if condition == "stunned" and creature.acting:
        found.append(ConditionSource("staggered", "partial_action", "B7"))
    elif condition:
        found.append(ConditionSource(condition, f"{condition}_by_wound", "B6"))
    if wound is Wound.DYING:
        found.append(ConditionSource("dying", "dying", "B10", creature.dying_turns))
    elif wound in DEEP_WOUNDS and creature.is_stable:
        found.append(ConditionSource("stable", "stable_wound"))
    elif wound is Wound.SERIOUS:
        found.append(ConditionSource("bleeding", "serious_bleeding", "B8"))
    elif wound is Wound.CRITICAL:
        found.append(ConditionSource("bleeding", "critical_bleeding", "B9"))
    return found


def _timed_sources(creature: Creature) -> list[ConditionSource]:
    found = []
    if creature.knocked_out_turns:
        found.append(
            ConditionSource("unconscious", "knocked_out", "B6", creature.knocked_out_turns)
        )
    if creature.stun:
        found.append(TRAUMA_STUN)
    if creature.winded:
        found.append(ConditionSource("stunned", "winded", "B7"))
    if creature.stagger:
        found.append(TRAUMA_STAGGER)
    return found


@cache
def wound_source(wound: Wound) -> ConditionSource:
    return ConditionSource("wound", f"wound_{wound.id}", "B2")
