"""The steps to which a happening leads, unless a ruleset says otherwise."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .happenings import Blow, Counted, Happening, Healed, Lowered, StabilisingItem, TempHpSet
from .model import Fields

if TYPE_CHECKING:
    from .ruleset import Ruleset


def usual_steps(ruleset: "Ruleset[Any]", happening: Happening) -> list[Fields]:
    match happening:
        case Blow(amount=0) | Lowered(amount=0) | Healed(amount=0):
            return []
        case Blow() | Lowered(in_combat=True, with_maximum=False):
            known = set(ruleset.rules["damage"].fields.model_fields)
            facts = happening.model_dump(include=known, exclude_unset=True)
            return [{"do": "damage", **facts}]
        case Lowered(amount=amount, temp_first=temp_first):
            return [{"do": "correct", "amount": amount, "temp_first": temp_first}]
        case Healed(amount=amount):
            return [{"do": "restore", "amount": amount}]
        case StabilisingItem():
            return [{"do": ruleset.magic.stabilising}] if ruleset.magic.stabilising else []
        case TempHpSet(value=value):
            return [{"do": "sheet", "sheet": {"temp_hp": value}}]
    following = [do for do, rule in ruleset.rules.items() if rule.follows == happening.kind]
    if isinstance(happening, Counted):
        counts = _nested(
            {name: n for name, n in happening.counts.items() if name in ruleset.mirrors}
        )
        return [{"do": do, **counts} for do in following]
    return [
        {"do": do, **happening.model_dump(include=set(ruleset.rules[do].fields.model_fields))}
        for do in following
    ]


def _nested(counts: Mapping[str, int]) -> Fields:
    """A count named `<map>/<key>` goes in that map."""
    fields: Fields = {}
    for name, count in counts.items():
        field, _, key = name.partition("/")
        fields[field] = fields.get(field, {}) | {key: count} if key else count
    return fields
