"""Injury rules as pure functions, with a folder for each ruleset. Start with `Game`."""

from .core import Dice, Healer, InvalidInput, RollRequest
from .core.dice import RollNeeded
from .core.dice_sources import ListedDice, RandomDice, WrongDice
from .core.injuries.table import starter_injuries
from .game import Game, Played
from .installed import RULESETS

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
    "starter_injuries",
]
