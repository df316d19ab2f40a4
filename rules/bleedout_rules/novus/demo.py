"""A sample party in mid-fight."""

from typing import Any

PARTY = {
    "Aldric": {"hp": 52, "con": 16, "con_bonus": 2},
    "Mira": {"hp": 34, "con": 11, "first_aid": 3, "first_aid_ranks": 1},
    "Brother Osric": {"hp": 41, "con": 13, "con_bonus": 1, "first_aid": 9, "first_aid_ranks": 5},
    "Tamsin": {"hp": 45, "con": 13, "con_bonus": 1, "first_aid": 6, "first_aid_ranks": 3},
}
GOBLINS = [f"Goblin {number}" for number in range(1, 9)]

DEMO: list[dict[str, Any]] = [
    *({"do": "add", "who": who, "sheet": sheet, "player": True} for who, sheet in PARTY.items()),
    {"do": "add", "who": GOBLINS, "sheet": {"hp": 18, "important": False}},
    {"do": "add", "who": ["Wolf 1", "Wolf 2"], "sheet": {"hp": 26, "important": False}},
    {"do": "add", "who": "Ogre", "sheet": {"hp": 80, "con": 19, "con_bonus": 3}},
    {"do": "add", "who": "Skeleton", "sheet": {"hp": 20, "important": False}},
    {"do": "damage", "who": "Tamsin", "amount": 7},
    {"do": "damage", "who": "Skeleton", "amount": 22},
    {"do": "damage", "who": "Aldric", "amount": 24, "bleed": 1},
    {"do": "damage", "who": "Mira", "amount": 21, "bleed": 2},
    {"do": "advance", "rounds": 1},
    {"do": "damage", "who": ["Goblin 1", "Goblin 2", "Wolf 1", "Ogre"], "amount": 16},
    {"do": "damage", "who": "Aldric", "amount": 31},
]
