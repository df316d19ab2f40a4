"""Exact odds, found by playing the rules themselves down every branch of the dice."""

from bleedout_rules.odds.assignment import best_assignment
from bleedout_rules.odds.comparison import compare
from bleedout_rules.odds.convalescence import recovery

__all__ = ["best_assignment", "compare", "recovery"]
