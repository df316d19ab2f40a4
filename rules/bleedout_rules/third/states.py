"""T1: the states that follow from hit points."""

from bleedout_rules.core import ConditionSource, Refusal

from .creature import Creature

BLEED = ConditionSource("bleeding", "bleed", "T2")
AT_ZERO = ConditionSource("disabled", "disabled_at_zero", "T1")
AWAKE_BELOW_ZERO = ConditionSource("disabled", "awake_below_zero", "T1")
DYING = ConditionSource("dying", "not_stable", "T1")
AIDED = ConditionSource("stable", "stable_aided", "T1")
UNAIDED = ConditionSource("stable", "stable_unaided", "T1")
UNCONSCIOUS = ConditionSource("unconscious", "out_below_zero", "T1")
HELPLESS = ConditionSource("helpless", "with_unconsciousness", "T1")
PRONE = ConditionSource("prone", "fallen", "T1")


def death_line(creature: Creature) -> int:
    sheet, options = creature.sheet, creature.options
    if sheet.con is None or (options.minions and not sheet.important):
        return 0
    return -max(sheet.con, 1) if options.death_at == "con" else -options.death_at


def is_below_zero(creature: Creature) -> bool:
    return creature.hp < 0 and not creature.dead


def is_stable(creature: Creature) -> bool:
    return is_below_zero(creature) and (creature.stable or "stable" in creature.forced_on)


def is_dying(creature: Creature) -> bool:
    return is_below_zero(creature) and not is_stable(creature)


def is_unaided(creature: Creature) -> bool:
    """A creature that the GM holds stable counts as aided."""
    return is_stable(creature) and not creature.aided and "stable" not in creature.forced_on


def is_out(creature: Creature) -> bool:
    """Unconscious from its wounds, as against by the GM's word."""
    is_awake = creature.came_round or "unconscious" in creature.forced_off
    return is_below_zero(creature) and not is_awake


def is_unconscious(creature: Creature) -> bool:
    return creature.has("unconscious", is_out(creature))


def is_disabled(creature: Creature) -> bool:
    return creature.has("disabled", creature.hp <= 0 and not is_out(creature))


def rolls_hourly(creature: Creature) -> bool:
    return is_stable(creature) and is_out(creature)


def is_at_risk(creature: Creature) -> bool:
    return bool(creature.bleed) or is_dying(creature) or (is_unaided(creature) and is_out(creature))


def why_not_act(creature: Creature, rule: str) -> Refusal | None:
    return Refusal(rule, "refused_unconscious") if is_unconscious(creature) else None


def sources(creature: Creature) -> list[ConditionSource]:
    if creature.dead:
        return []
    holds = {
        BLEED: creature.bleed > 0,
        AT_ZERO: creature.hp == 0,
        AWAKE_BELOW_ZERO: creature.hp < 0 and not is_out(creature),
        DYING: is_dying(creature),
        UNAIDED if is_unaided(creature) else AIDED: is_stable(creature),
        UNCONSCIOUS: is_out(creature),
        HELPLESS: is_unconscious(creature),
        PRONE: creature.prone,
    }
    return [source for source, it_does in holds.items() if it_does]
