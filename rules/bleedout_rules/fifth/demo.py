"""A sample party in mid-fight."""

from typing import Any

PARTY = {
    "Aldric": {"hp": 44, "fort": 6},
    "Mira": {"hp": 28, "fort": 1, "medicine": 1},
    "Brother Osric": {"hp": 38, "fort": 2, "medicine": 7},
    "Tamsin": {"hp": 34, "fort": 2, "medicine": 3, "exhaustion": 1},
}
GOBLINS = [f"Goblin {number}" for number in range(1, 9)]

DEMO: list[dict[str, Any]] = [
    *({"do": "add", "who": who, "sheet": sheet, "player": True} for who, sheet in PARTY.items()),
    {"do": "add", "who": GOBLINS, "sheet": {"hp": 10, "important": False}},
    {"do": "add", "who": ["Wolf 1", "Wolf 2"], "sheet": {"hp": 11, "important": False}},
    {"do": "add", "who": "Ogre", "sheet": {"hp": 68, "fort": 3}},
    {"do": "add", "who": "Skeleton", "sheet": {"hp": 13, "important": False}},
    {"do": "damage", "who": "Tamsin", "amount": 7},
    {"do": "damage", "who": "Skeleton", "amount": 15},
    {"do": "damage", "who": "Mira", "amount": 31},
    {"do": "advance", "rounds": 1, "dice": [7]},
    {"do": "damage", "who": ["Goblin 1", "Goblin 2", "Wolf 1", "Ogre"], "amount": 16},
    {"do": "damage", "who": "Goblin 3", "amount": 12, "knock_out": True},
    {"do": "damage", "who": "Aldric", "amount": 47},
]
