"""I1 and I2: when a blow leaves an injury, and which."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from .. import limits
from ..context import StepContext
from ..creature import BaseCreature
from ..dice import RollRequest
from ..events import Roll
from ..steps import Damage
from .table import Injury, InjuryDescription, InjuryEntry, InjuryRules

if TYPE_CHECKING:
    from ..ruleset import Ruleset

TABLE_ROLL = "injury"


@dataclass(frozen=True, slots=True)
class TableRoll(RollRequest):
    """The die that picks an entry. Its faces are dealt out by weight, in the table's order."""

    names: Sequence[str] = ()
    last_faces: Sequence[int] = ()

    @classmethod
    def over(cls, weights: Mapping[str, int]) -> "TableRoll":
        ends = tuple(accumulate(weights.values()))
        return cls(TABLE_ROLL, f"1d{ends[-1]}", names=tuple(weights), last_faces=ends)

    def name_on(self, face: int) -> str:
        return self.names[bisect_left(self.last_faces, face)]

    def face_of(self, name: str) -> int:
        return self.last_faces[self.names.index(name)]


def after_blow(
    ruleset: "Ruleset[Any]",
    context: StepContext[Any],
    rules: InjuryRules,
    before: BaseCreature,
    blow: Damage,
) -> None:
    creature = context.creature
    if creature.dead or not creature.sheet.important or ruleset.lacks_constitution(creature):
        return
    triggers = {
        "critical_hit": blow.critical,
        "big_hit": blow.amount * 2 >= creature.max_hp,
        "down": ruleset.went_down(before, creature),
    }
    if not (ruleset.was_harmed(before, creature) and any(triggers[each] for each in rules.when)):
        return
    weights = rules.index.fitting(blow.type, creature.injuries)
    if not weights:
        return
    if len(creature.injuries) >= limits.INJURIES:
        context.note("I2", "injuries_full", count=limits.INJURIES)
        return
    if rules.save is not None:
        bonus = creature.sheet.fort
        save = context.dice.roll(
            RollRequest("injury_save", "1d20", bonus, "fortitude", rules.save, is_save=True)
        )
        context.note("I2", "injury_avoided" if save.passed else "injury_not_avoided", save)
        if save.passed:
            return
    entry, roll = draw(context, rules, weights)
    creature.injuries = (*creature.injuries, own_copy(entry, blow.type))
    context.note("I2", "injured", roll, injury_name=entry.name)


def draw(
    context: StepContext[Any], rules: InjuryRules, weights: Mapping[str, int]
) -> tuple[InjuryEntry, Roll | None]:
    request = TableRoll.over(weights)
    roll = context.dice.roll(request) if len(weights) > 1 else None
    entry = rules.index.entry(request.name_on(roll.total if roll else 1))
    assert entry is not None
    return entry, roll


def own_copy(source: InjuryDescription, type: str | None) -> Injury:
    return Injury(
        **{name: getattr(source, name) for name in InjuryDescription.model_fields}, type=type
    )
