"""A sample party in mid-fight."""

from typing import Any

PARTY = {
    "Aldric": {"hp": 28, "str": 16, "con": 14, "level": 3, "fort": 5},
    "Mira": {"hp": 14, "str": 10, "con": 12, "level": 3, "fort": 2, "heal": 2},
    "Brother Osric": {"hp": 21, "str": 12, "con": 13, "level": 3, "fort": 4, "heal": 9},
    "Tamsin": {"hp": 18, "str": 12, "con": 12, "level": 3, "fort": 4, "heal": 5},
}
FOE = {"important": False}
GOBLIN = {"hp": 5, "str": 11, "con": 12, "size": "small", "fort": 3} | FOE
WOLF = {"hp": 13, "str": 13, "con": 15, "level": 2, "fort": 5} | FOE
OGRE = {"hp": 29, "str": 21, "con": 15, "size": "large", "level": 4, "fort": 6}

DEMO: list[dict[str, Any]] = [
    *({"do": "add", "who": who, "sheet": sheet, "player": True} for who, sheet in PARTY.items()),
    {"do": "add", "who": [f"Goblin {number}" for number in range(1, 9)], "sheet": GOBLIN},
    {"do": "add", "who": ["Wolf 1", "Wolf 2"], "sheet": WOLF},
    {"do": "add", "who": "Ogre", "sheet": OGRE},
    {"do": "add", "who": "Skeleton", "sheet": {"hp": 6, "str": 13, "con": None} | FOE},
    {"do": "damage", "who": "Tamsin", "amount": 4},
    {"do": "damage", "who": "Goblin 1", "amount": 9},
    {"do": "damage", "who": "Skeleton", "amount": 20},
    {"do": "damage", "who": "Aldric", "amount": 16},
    {"do": "advance", "rounds": 1, "dice": []},
    {"do": "damage", "who": "Mira", "amount": 21, "dice": [9]},
    {"do": "damage", "who": ["Goblin 2", "Wolf 1", "Ogre"], "amount": 16, "dice": [4, 5]},
    {"do": "damage", "who": "Aldric", "amount": 28, "dice": [13, 11]},
]
