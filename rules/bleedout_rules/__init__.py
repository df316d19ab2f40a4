"""Injury rules as pure functions, with a folder for each ruleset. Start with `Game`."""

from bleedout_rules.core import Dice, Healer, InvalidInput, RollRequest
from bleedout_rules.core.dice import RollNeeded
from bleedout_rules.core.dice_sources import ListedDice, RandomDice, WrongDice
from bleedout_rules.game import Game, Played
from bleedout_rules.installed import RULESETS

__all__ = [
    "RULESETS",
    "Dice",
    "Game",
    "Healer",
    "InvalidInput",
    "ListedDice",
    "Played",
    "RandomDice",
    "RollNeeded",
    "RollRequest",
    "WrongDice",
]
