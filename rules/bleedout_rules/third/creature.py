"""Everything that Third remembers of a creature. Its conditions are derived from this."""

from dataclasses import dataclass

from bleedout_rules.core import BaseCreature

from .sheet import Options, Sheet


@dataclass(kw_only=True)
class Creature(BaseCreature):
    sheet: Sheet
    options: Options
    bleed: int = 0
    prone: bool = False
    stable: bool = False
    aided: bool = False
    came_round: bool = False
    stable_turns: int = 0
    """Turns since it became stable, or since its last hourly roll."""

    @property
    def has_constitution(self) -> bool:
        return self.sheet.con is not None

    def follow_sheet(self, old_max_hp: int) -> None:
        """Hit points do not stop at 0, so they take the whole of a drop and nothing is owed."""
        moved = self.max_hp - old_max_hp if self.sheet.hp_follows_max else 0
        self.hp = min(self.hp + moved, self.max_hp)

    def lose_hp(self, amount: int) -> None:
        """Any loss but the slow ones of a stable creature, which leave it stable."""
        if amount:
            self.hp -= amount
            self.end_stability()

    def end_stability(self) -> None:
        self.stable = self.aided = self.came_round = False
        self.stable_turns = 0
