"""A sample party in mid-fight."""

from typing import Any

PARTY = {
    "Aldric": {"hp": 31, "con": 14, "level": 3, "fort": 5},
    "Mira": {"hp": 17, "con": 12, "level": 3, "fort": 2, "heal": 1},
    "Brother Osric": {"hp": 24, "con": 13, "level": 3, "fort": 4, "heal": 9},
    "Tamsin": {"hp": 22, "con": 12, "level": 3, "fort": 4, "heal": 5},
}
GOBLIN = {"hp": 6, "con": 12, "fort": 3, "important": False}
WOLF = {"hp": 13, "con": 15, "level": 2, "fort": 5, "important": False}

DEMO: list[dict[str, Any]] = [
    *({"do": "add", "who": who, "sheet": sheet, "player": True} for who, sheet in PARTY.items()),
    {"do": "add", "who": [f"Goblin {number}" for number in range(1, 9)], "sheet": GOBLIN},
    {"do": "add", "who": ["Wolf 1", "Wolf 2"], "sheet": WOLF},
    {"do": "add", "who": "Ogre", "sheet": {"hp": 30, "con": 15, "level": 4, "fort": 6}},
    {"do": "add", "who": "Skeleton", "sheet": {"hp": 4, "con": None, "important": False}},
    {"do": "damage", "who": "Tamsin", "amount": 5},
    {"do": "damage", "who": "Skeleton", "amount": 7},
    {"do": "damage", "who": "Goblin 1", "amount": 8},
    {"do": "damage", "who": "Mira", "amount": 7, "bleed": 2},
    {"do": "advance", "rounds": 1, "dice": [16]},
    {"do": "damage", "who": ["Goblin 2", "Wolf 1", "Ogre"], "amount": 13},
    {"do": "damage", "who": "Aldric", "amount": 37},
]
