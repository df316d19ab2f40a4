"""A sample party in mid-fight, for a first look with no Foundry."""

import asyncio
from typing import Any

from bleedout_bridge.data.database import open_for_writing
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol.requests import Command
from bleedout_rules.core import Ruleset

WORLD = "demo"


def make_world(folder: DataFolder, ruleset: Ruleset[Any]) -> None:
    adds = [step for step in ruleset.demo if step["do"] == "add"]
    commands = [adds, *([step] for step in ruleset.demo if step["do"] != "add")]

    async def play() -> None:
        with open_for_writing(folder.database) as database:
            world = await World.open(database, WORLD, ruleset.name, "Ambush at the ford")
            for number, steps in enumerate(commands):
                fields = {"type": "command", "id": f"demo-{number}", "by": "GM", "steps": steps}
                await world.change(Command.model_validate(fields))

    asyncio.run(play())
