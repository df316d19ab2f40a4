"""Exact odds, found by playing the rules themselves down every branch of the dice."""

from bleedout_rules.odds.assignment import best_assignment
from bleedout_rules.odds.comparison import compare, compare_in_ward
from bleedout_rules.odds.planning import plan_care
from bleedout_rules.odds.prognosis import Prognoses
from bleedout_rules.odds.resting import recovery
from bleedout_rules.odds.ward import Ward

__all__ = [
    "Prognoses",
    "Ward",
    "best_assignment",
    "compare",
    "compare_in_ward",
    "plan_care",
    "recovery",
]
