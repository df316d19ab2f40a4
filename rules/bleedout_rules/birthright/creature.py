"""Everything that Birthright remembers of a creature. Its conditions are derived from this."""

from dataclasses import dataclass
from enum import IntEnum

from bleedout_rules.core import BaseCreature
from bleedout_rules.core.sheet import follow_maximum

from .sheet import Options, Sheet, max_hp, max_wp


class Trauma(IntEnum):
    """Lasts to the end of the next turn that starts after the blow."""

    NONE = 0
    THIS_TURN = 1
    NEXT_TURN = 2


@dataclass(kw_only=True)
class Creature(BaseCreature):
    sheet: Sheet
    options: Options
    max_wp: int
    wp: int
    wp_debt: int = 0
    """See `follow_maximum`."""
    lethal: int = 0
    treated: bool = False
    stable: bool = False
    prone: bool = False
    stagger: Trauma = Trauma.NONE
    stun: Trauma = Trauma.NONE
    winded: bool = False
    """Stunned by a failed exertion, until its next turn starts (B7)."""
    tried_to_act: bool = False
    acting: bool = False
    """It has won a partial action (B7)."""
    knocked_out_turns: int = 0
    serious_turns: int = 0
    """Turns towards the next save for a serious wound (B8)."""
    critical_turns: int = 0
    """Turns towards the five-minute mark (B9)."""
    delay_turns: int = 0
    """Turns until the next save while death is delayed, and 0 while it is not (B9)."""
    dying_turns: int = 0
    tender: int | None = None
    """The bonus of the healer who is tending it (B12)."""
    tended_turns: int = 0
    kept_care: int | None = None
    """A healer's bonus, kept for the next save for a serious wound (B12)."""
    banked_cure: int = 0
    """A spell's level, kept for the next day's roll against lethal damage (B14)."""
    ability_eighths: tuple[tuple[str, int], ...] = ()
    """Ability damage in eighths of a point, the smallest share that a day can mend (B15)."""

    @property
    def max_hp(self) -> int:
        return self.sheet.hp or max_hp(self.sheet)

    def follow_sheet(self, old_max_hp: int) -> None:
        """B1: a change of sheet or options is no damage."""
        super().follow_sheet(old_max_hp)
        old_max_wp, self.max_wp = self.max_wp, max_wp(self.sheet, self.options)
        self.wp, self.wp_debt = follow_maximum(self.wp, self.wp_debt, self.max_wp - old_max_wp)
        if self.has_strength:
            self.hp = max(self.hp, 0)
        else:
            self.lethal = 0

    @property
    def has_strength(self) -> bool:
        return self.sheet.str is not None

    @property
    def has_constitution(self) -> bool:
        return self.sheet.con is not None

    @property
    def is_stable(self) -> bool:
        return self.stable or "stable" in self.forced_on or "bleeding" in self.forced_off

    @property
    def is_minion(self) -> bool:
        return self.options.minions and not self.sheet.important

    def dc(self, by_the_book: int) -> int:
        return by_the_book + self.options.dc_shift

    def is_outdone_by(self, healer: int | None) -> bool:
        """Whether a healer with this bonus would roll in its place (B12)."""
        return healer is not None and healer > self.sheet.fort
