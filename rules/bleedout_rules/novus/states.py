"""N2: the states that follow from hit points."""

from enum import IntEnum

from bleedout_rules.core import ConditionSource

from .creature import Creature

HELPLESS_AT = 0
DYING_AT = -1
UNCONSCIOUS_AT = -11
LINES = (HELPLESS_AT, DYING_AT, UNCONSCIOUS_AT)
DEATH = ConditionSource("dead", "dead", "N2")
OPEN_WOUNDS = ConditionSource("bleeding", "open_wounds", "N3")


class Level(IntEnum):
    """The rows of N2's table, which serve as its wound levels."""

    UP = 0
    HELPLESS = 1
    BELOW_ZERO = 2
    UNCONSCIOUS = 3
    DEAD = 4


def level(creature: Creature) -> Level:
    if creature.dead:
        return Level.DEAD
    return Level(sum(creature.hp <= line for line in LINES))


def death_line(creature: Creature) -> int:
    if not creature.sheet.important:
        return 0
    con = max(0, creature.sheet.con - dict(creature.stat_damage).get("con", 0))
    return -(creature.options.death_margin + con)


def is_dying(creature: Creature) -> bool:
    return creature.hp <= DYING_AT and not creature.is_stable and not creature.dead


def is_unconscious(creature: Creature) -> bool:
    return creature.has("unconscious", creature.hp <= UNCONSCIOUS_AT)


def is_helpless(creature: Creature) -> bool:
    return creature.has("helpless", creature.hp <= HELPLESS_AT or is_unconscious(creature))


def is_at_risk(creature: Creature) -> bool:
    return creature.bleed_rate > 0 or is_dying(creature)


def conditions(creature: Creature) -> dict[str, ConditionSource]:
    """Each condition that it shows, with its source."""
    if creature.dead:
        return {"dead": DEATH}
    shown = creature.shown(sources(creature))
    if creature.bleed_rate and "stable" not in creature.forced_on:
        shown.pop("stable", None)
    return dict(sorted(shown.items()))


def sources(creature: Creature) -> list[ConditionSource]:
    if creature.dead:
        return []
    found = []
    if creature.hp <= HELPLESS_AT:
        found.append(ConditionSource("helpless", "no_hit_points", "N2"))
    elif is_unconscious(creature):
        found.append(ConditionSource("helpless", "with_unconsciousness", "GM"))
    if is_dying(creature):
        found.append(ConditionSource("dying", "below_zero", "N2"))
    if creature.hp <= UNCONSCIOUS_AT:
        found.append(ConditionSource("unconscious", "far_below_zero", "N2"))
    if creature.bleeds:
        found.append(OPEN_WOUNDS)
    if creature.stable:
        found.append(ConditionSource("stable", "stabilised", "N4"))
    return found
