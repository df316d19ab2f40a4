"""A player's character may treat though its sheet has no healing skill."""

from typing import Any

from bleedout_rules.core import Ruleset

from .record import Record


def as_healer(ruleset: Ruleset[Any], record: Record) -> Any:
    """Its creature, with the untrained bonus for a missing skill that the GM did not take away."""
    creature, profile, field = record.creature, record.profile, ruleset.skill_field
    if not profile.player or field is None or field in profile.all_corrections:
        return creature
    if getattr(creature.sheet, field) is not None:
        return creature
    untrained = creature.copy()
    untrained.sheet = creature.sheet.but(**{field: ruleset.untrained_bonus})
    return untrained
