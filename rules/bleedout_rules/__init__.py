"""Injury rules as pure functions, with a folder for each ruleset. Start with `Game`."""

from bleedout_rules.core.dice import Dice, RollNeeded, RollRequest
from bleedout_rules.core.dice_sources import ListedDice, RandomDice, WrongDice
from bleedout_rules.core.model import InvalidInput
from bleedout_rules.core.status import Healer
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
