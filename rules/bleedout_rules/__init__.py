"""The Birthright and Novus injury rules, as pure functions."""

from bleedout_rules.dice_sources import ListedDice, RandomDice, WrongDice
from bleedout_rules.model import InvalidInput
from bleedout_rules.rulesets import RULESETS

__all__ = ["RULESETS", "InvalidInput", "ListedDice", "RandomDice", "WrongDice"]
