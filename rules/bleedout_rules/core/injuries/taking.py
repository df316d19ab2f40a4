"""I1 and I2: when a blow leaves an injury, and which."""

from collections.abc import Sequence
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

    entries: Sequence[InjuryEntry] = ()

    @classmethod
    def over(cls, entries: Sequence[InjuryEntry]) -> "TableRoll":
        return cls(
            TABLE_ROLL, f"1d{sum(entry.weight for entry in entries)}", entries=tuple(entries)
        )

    def faces(self) -> dict[str, range]:
        """Those of each entry, by its name."""
        ends = accumulate(entry.weight for entry in self.entries)
        return {
            entry.name: range(end - entry.weight + 1, end + 1)
            for entry, end in zip(self.entries, ends, strict=True)
        }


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
    entries = fitting(rules, creature, blow.type)
    if not entries:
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
    entry, roll = draw(context, entries)
    creature.injuries = (*creature.injuries, own_copy(entry, blow.type))
    context.note("I2", "injured", roll, injury_name=entry.name)


def fitting(rules: InjuryRules, creature: BaseCreature, type: str | None) -> list[InjuryEntry]:
    had = {injury.name.casefold() for injury in creature.injuries}
    wanted = (type or "").strip().casefold()
    return [
        entry
        for entry in rules.table
        if (not entry.types or wanted in map(str.casefold, entry.types))
        and entry.name.casefold() not in had
    ]


def draw(context: StepContext[Any], entries: list[InjuryEntry]) -> tuple[InjuryEntry, Roll | None]:
    if len(entries) == 1:
        return entries[0], None
    request = TableRoll.over(entries)
    roll, faces = context.dice.roll(request), request.faces()
    return next(entry for entry in entries if roll.total in faces[entry.name]), roll


def own_copy(source: InjuryDescription, type: str | None) -> Injury:
    return Injury(
        **{name: getattr(source, name) for name in InjuryDescription.model_fields}, type=type
    )
