"""Everything that Novus remembers of a creature. Its conditions are derived from this."""

from dataclasses import dataclass

from bleedout_rules.core import BaseCreature

from .sheet import Options, Sheet


@dataclass(kw_only=True)
class Creature(BaseCreature):
    sheet: Sheet
    options: Options
    bleeds: tuple[int, ...] = ()
    """The rate of each open wound, worst first."""
    stable: bool = False
    banked_ranks: int | None = None
    """What a passed First Aid roll will add to the next 8 hours of rest (N4)."""
    stat_damage: tuple[tuple[str, int], ...] = ()

    @property
    def is_stable(self) -> bool:
        return self.stable or "stable" in self.forced_on

    @property
    def bleed_rate(self) -> int:
        return 0 if "bleeding" in self.forced_off else sum(self.bleeds)
