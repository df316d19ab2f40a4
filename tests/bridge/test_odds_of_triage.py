"""The figure shown for each patient, against what triage then does with seeded dice.

The games are played on drafts of a real world. BLEEDOUT_GAMES sets how many, for a closer look.
"""

import asyncio
import os
from collections import Counter
from math import sqrt

import pytest

from bleedout_bridge.data.database import open_for_writing
from bleedout_bridge.engine import ward_odds
from bleedout_bridge.engine.world.commands import run_command
from bleedout_bridge.engine.world.draft import Draft
from bleedout_bridge.engine.world.in_play import InPlay
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol.requests import Command
from tests.support.steps import ALDRIC, add, do, hit

GAMES = int(os.environ.get("BLEEDOUT_GAMES", "80"))
TRIO = ("ann", "bob", "cy")


def assign(healer, first, *others):
    queued = [do("assign", who, healer=healer, queue=True) for who in others]
    return [do("assign", first, healer=healer), *queued]


def priest(heal):
    return add("priest", ALDRIC | {"heal": heal})


def critical(who, rounds_left, fort=5):
    """One lethal point, with so much left of B9's five minutes."""
    rounds = 50 - rounds_left
    return [
        add(who, ALDRIC | {"fort": fort, "current_hp": -15}),
        do("advance", who, rounds=rounds, dice=[20] * rounds),
    ]


def serious(who, wp):
    return add(who, ALDRIC | {"fort": 2, "current_hp": wp - 14})


def novus(who, hp, bleeds=(), **sheet):
    return [
        add(who, {"hp": 30} | sheet),
        do("override", who, set={"hp": hp, "bleeds": list(bleeds)}),
    ]


FIGHTS = {
    "a priest who is stunned goes back to work": (
        "birthright",
        [priest(10), *critical("ann", 12, fort=0), *assign("priest", "ann"), hit(9, who="priest")],
    ),
    "a priest who is knocked out wakes": (
        "birthright",
        [
            *(priest(14), *critical("ann", 20, fort=2), *assign("priest", "ann")),
            *(hit(9, who="priest"), do("advance", "priest"), do("exert", "priest", dice=[1, 2, 1])),
        ],
    ),
    "a priest moves on": (
        "birthright",
        [
            *(priest(12), *critical("ann", 5), *critical("bob", 14), serious("cy", wp=0)),
            *assign("priest", "cy", "ann", "bob"),
        ],
    ),
    "a priest is called back to two at once": (
        "birthright",
        [priest(11), serious("ann", wp=0), serious("bob", wp=0), *assign("priest", "ann", "bob")],
    ),
    "a priest has time for only one of three between their rolls": (
        "birthright",
        [
            {"do": "settings", "options": {"bleed_rounds": 10}},
            *(priest(12), *(serious(who, wp=2) for who in TRIO), *assign("priest", *TRIO)),
        ],
    ),
    "a healer who bleeds may fall, and leave the stable to their hourly rolls": (
        "third",
        [
            *(add("medic", {"hp": 4, "heal": 0}), hit(0, who="medic", bleed=1)),
            *(add("ann", {"hp": 9, "current_hp": -7}), add("bob", {"hp": 9, "current_hp": -7})),
            *(do("advance", "bob", dice=[20]), *assign("medic", "bob", "ann")),
        ],
    ),
    "a medic falls": (
        "novus",
        [*novus("medic", 3, [1], first_aid=10), *novus("ann", -2), *assign("medic", "ann")],
    ),
    "a medic moves on": (
        "novus",
        [
            *(*novus("medic", 30, first_aid=9), *novus("ann", -17), *novus("bob", -6, [1])),
            *assign("medic", "ann", "bob"),
        ],
    ),
    "a medic bandages himself first": (
        "novus",
        [
            *(*novus("medic", 7, [2], first_aid=9), *novus("ann", -12)),
            *assign("medic", "medic", "ann"),
        ],
    ),
    "a medic may fall while he is bandaged": (
        "novus",
        [
            *(*novus("medic", 4, [2], first_aid=10), *novus("aide", 30, first_aid=8)),
            *(*novus("ann", -12), *assign("aide", "medic"), *assign("medic", "ann")),
        ],
    ),
}


def command(*steps):
    return Command.model_validate({"type": "command", "id": "test", "steps": list(steps)})


async def survivors(world, patients, seed):
    """Presses Run until none of them is in danger."""
    rules, in_play = world.state.played_ruleset, InPlay(world.state.played_ruleset)
    for who, record in world.records.items():
        in_play.put(who, record)
    draft = Draft(world.seq + 1, world.state, in_play, world.record, world.injury_data)
    draft.seed = str(seed)
    while watch := [who for who in patients if rules.status(draft.require(who).creature).at_risk]:
        await run_command(draft, command({"do": "triage", "watch": watch}), ())
    views = {who: rules.view(draft.require(who).creature) for who in patients}
    return [who for who, view in views.items() if "dead" not in view.conditions]


@pytest.mark.parametrize("fight", FIGHTS)
def test_the_figure_is_what_run_does(fight, tmp_path):
    ruleset, steps = FIGHTS[fight]

    async def play():
        with open_for_writing(tmp_path / "world.sqlite3") as database:
            world = await World.open(database, "world", ruleset, None)
            await world.change(command(*steps))
            patients = [who for who, record in world.records.items() if record.attendance]
            ward = ward_odds.snapshot(world, patients)
            shown = {who: ward_odds.compare(ward.around(who), who).survives for who in patients}
            lived = Counter()
            for seed in range(GAMES):
                lived.update(await survivors(world, patients, seed))
            return shown, lived

    shown, lived = asyncio.run(play())
    assert any(0.1 < chance < 0.9 for chance in shown.values())
    for who, chance in shown.items():
        spread = 3.5 * sqrt(chance * (1 - chance) / GAMES)
        assert lived[who] / GAMES == pytest.approx(chance, abs=spread), who
