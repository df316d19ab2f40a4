"""T4 at the table: stabilising items, raising the dead and regeneration."""

from bleedout_rules.core import Magic

from .creature import Creature


class ThirdMagic(Magic[Creature]):
    stabilising = "stabilize"
    rule = "T4"
