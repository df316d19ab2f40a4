"""Exact odds, found by playing the rules themselves down every branch of the dice."""

from .assignment import best_assignment
from .comparison import compare, compare_in_ward
from .deadliness import deadliness
from .planning import plan_care
from .prognosis import Prognoses
from .resting import recovery
from .ward import Ward

__all__ = [
    "Prognoses",
    "Ward",
    "best_assignment",
    "compare",
    "compare_in_ward",
    "deadliness",
    "plan_care",
    "recovery",
]
