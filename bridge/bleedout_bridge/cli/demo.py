"""A sample party in mid-fight, for a first look with no Foundry."""

import asyncio
from typing import Any

from bleedout_bridge.data.database import open_for_writing
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol.requests import Command
from bleedout_rules.core.ruleset import RulesetName

WORLD = "demo"
Fields = dict[str, Any]

PARTY = ["Aldric", "Mira", "Brother Osric", "Tamsin"]
GOBLINS = [f"Goblin {number}" for number in range(1, 9)]
WOLVES = ["Wolf 1", "Wolf 2"]

BIRTHRIGHT_SHEETS: dict[str, Fields] = {
    "Aldric": {"hp": 28, "str": 16, "con": 14, "level": 3, "fort": 5},
    "Mira": {"hp": 14, "str": 10, "con": 12, "level": 3, "fort": 2, "heal": 2},
    "Brother Osric": {"hp": 21, "str": 12, "con": 13, "level": 3, "fort": 4, "heal": 9},
    "Tamsin": {"hp": 18, "str": 12, "con": 12, "level": 3, "fort": 4, "heal": 5},
    **{name: {"hp": 5, "str": 11, "con": 12, "size": "small", "fort": 3} for name in GOBLINS},
    **{name: {"hp": 13, "str": 13, "con": 15, "level": 2, "fort": 5} for name in WOLVES},
    "Ogre": {"hp": 29, "str": 21, "con": 15, "size": "large", "level": 4, "fort": 6},
    "Skeleton": {"hp": 6, "str": 13, "con": None},
}
BIRTHRIGHT_FIGHT: list[Fields] = [
    {"do": "damage", "who": "Tamsin", "amount": 4},
    {"do": "damage", "who": "Goblin 1", "amount": 9},
    {"do": "damage", "who": "Skeleton", "amount": 20},
    {"do": "damage", "who": "Aldric", "amount": 16},
    {"do": "advance", "rounds": 1, "dice": []},
    {"do": "damage", "who": "Mira", "amount": 21, "dice": [9]},
    {"do": "damage", "who": ["Goblin 2", "Wolf 1", "Ogre"], "amount": 16, "dice": [4, 5]},
    {"do": "damage", "who": "Aldric", "amount": 28, "dice": [13, 11]},
]

NOVUS_SHEETS: dict[str, Fields] = {
    "Aldric": {"hp": 52, "con": 16, "con_bonus": 2},
    "Mira": {"hp": 34, "con": 11, "first_aid": 3, "first_aid_ranks": 1},
    "Brother Osric": {"hp": 41, "con": 13, "con_bonus": 1, "first_aid": 9, "first_aid_ranks": 5},
    "Tamsin": {"hp": 45, "con": 13, "con_bonus": 1, "first_aid": 6, "first_aid_ranks": 3},
    **{name: {"hp": 18, "important": False} for name in GOBLINS},
    **{name: {"hp": 26, "important": False} for name in WOLVES},
    "Ogre": {"hp": 80, "con": 19, "con_bonus": 3},
    "Skeleton": {"hp": 20, "important": False},
}
NOVUS_FIGHT: list[Fields] = [
    {"do": "damage", "who": "Tamsin", "amount": 7},
    {"do": "damage", "who": "Skeleton", "amount": 22},
    {"do": "damage", "who": "Aldric", "amount": 24, "bleed": 1},
    {"do": "damage", "who": "Mira", "amount": 21, "bleed": 2},
    {"do": "advance", "rounds": 1},
    {"do": "damage", "who": ["Goblin 1", "Goblin 2", "Wolf 1", "Ogre"], "amount": 16},
    {"do": "damage", "who": "Aldric", "amount": 31},
]

FIGHTS: dict[RulesetName, tuple[dict[str, Fields], list[Fields]]] = {
    "birthright": (BIRTHRIGHT_SHEETS, BIRTHRIGHT_FIGHT),
    "novus": (NOVUS_SHEETS, NOVUS_FIGHT),
}


def set_scene(folder: DataFolder, ruleset: RulesetName) -> None:
    sheets, fight = FIGHTS[ruleset]
    adds = [
        {"do": "add", "who": who, "sheet": sheet, "player": who in PARTY}
        for who, sheet in sheets.items()
    ]
    commands = [adds, *([step] for step in fight)]

    async def play() -> None:
        with open_for_writing(folder.database) as database:
            world = await World.open(database, WORLD, ruleset, "Ambush at the ford")
            for number, steps in enumerate(commands):
                fields = {"type": "command", "id": f"scene-{number}", "by": "GM", "steps": steps}
                await world.change(Command.model_validate(fields))

    asyncio.run(play())
