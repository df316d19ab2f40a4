"""What a creature has under any ruleset."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from .events import Event, phrase
from .injuries.table import Injury
from .sheet import BaseOptions, BaseSheet, follow_maximum
from .status import Reason


class ConditionSource(NamedTuple):
    """One reason why a creature has a condition. The words `ends.<name>` say what ends it."""

    condition: str
    name: str
    rule: str | None = None
    """None where it is the rule of the event that caused it."""
    rounds: int | None = None
    """How long it has left, where that is a count."""

    @property
    def key(self) -> str:
        return f"{self.condition}:{self.name}"


DEATH = ConditionSource("dead", "dead")


def forced_source(condition: str) -> ConditionSource:
    return ConditionSource(condition, "forced", "GM")


class Casting(NamedTuple):
    """One use of a spell or an item that a creature has had."""

    id: str
    once: bool
    can_prolong: bool
    """It may yet be made a ritual."""


@dataclass(kw_only=True)
class BaseCreature:
    """Treat it as immutable. Only a rule writes to one, and then to its context's copy."""

    who: str
    sheet: BaseSheet
    options: BaseOptions
    hp: int
    hp_debt: int = 0
    """See `follow_maximum`."""
    temp_hp: int = 0
    dead: bool = False
    forced_on: tuple[str, ...] = ()
    forced_off: tuple[str, ...] = ()
    injuries: tuple[Injury, ...] = ()
    """Oldest first."""
    castings: tuple[Casting, ...] = ()
    """The latest few, so that none is applied twice."""
    causes: dict[str, Event] = field(default_factory=dict)
    """The event behind each source, by its key. No rule reads these."""

    @property
    def max_hp(self) -> int:
        return self.sheet.hp

    def follow_sheet(self, old_max_hp: int) -> None:
        """Called when the sheet or the options have changed."""
        if self.sheet.hp_follows_max:
            self.hp, self.hp_debt = follow_maximum(self.hp, self.hp_debt, self.max_hp - old_max_hp)
        else:
            self.hp, self.hp_debt = min(self.hp, self.max_hp), 0

    def lose_hp(self, amount: int) -> None:
        self.hp -= amount

    def regain_hp(self, amount: int) -> int:
        """Returns the hit points gained."""
        gained = min(amount, self.max_hp - self.hp)
        self.hp += gained
        return gained

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def for_odds(self) -> Self:
        """Without its injuries, their table and its past castings, which change no odds."""
        twin = self.copy()
        twin.injuries, twin.castings, twin.options = (), (), self.options.but(injuries=None)
        return twin

    def has(self, condition: str, by_the_rules: bool) -> bool:
        """Whether a condition holds, after the GM's overrides."""
        return condition in self.forced_on or (by_the_rules and condition not in self.forced_off)

    def spend_temp_hp(self, amount: int) -> int:
        """Temporary hit points go first. Returns what they leave of the amount."""
        absorbed = min(self.temp_hp, amount)
        self.temp_hp -= absorbed
        return amount - absorbed

    def forced(self) -> dict[str, bool]:
        return dict.fromkeys(self.forced_off, False) | dict.fromkeys(self.forced_on, True)

    def all_sources(self, sources: list[ConditionSource]) -> list[ConditionSource]:
        """The rules' sources, after those of the GM's overrides and of death."""
        if not (self.forced_on or self.dead):
            return sources
        return [*map(forced_source, self.forced_on), *([DEATH] if self.dead else []), *sources]

    def shown(self, sources: list[ConditionSource]) -> dict[str, ConditionSource]:
        """Each condition after the GM's overrides, with the first of its sources."""
        found = reversed(self.all_sources(sources))
        return {each.condition: each for each in found if each.condition not in self.forced_off}

    def reason(self, source: ConditionSource) -> Reason:
        cause = self.causes.get(source.key)
        facts = {} if source.rounds is None else {"count": source.rounds}
        return Reason(
            rule=source.rule or (cause.rule if cause else "GM"),
            cause=cause,
            ends=phrase(f"ends.{source.name}", **facts),
        )
