"""Whoever owns an actor can put anything in its inbox."""

import pytest

from tests.browser.table.support import pending, send, warnings
from tests.standin.foundry import eventually

KILL = {"do": "override", "fate": "kill"}


def entry(seat, who, **fields):
    return {
        "actor": who,
        "user": seat.user_id,
        "order": 1,
        "burst": "burst",
        "happenings": [],
        "steps": [],
        "helpless": False,
        "inCombat": False,
        "moment": {"time": 0, "combats": []},
        "before": None,
    } | fields


def post(seat, who, **entries):
    seat.update(who, {"flags.bleedout.inbox": entries})


@pytest.mark.parametrize("gm_is_away", [False, True])
def test_claiming_to_be_the_gm_earns_nothing(table, gm_is_away):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    if gm_is_away:
        gm.close()

    post(anna, aldric, forged=entry(gm, aldric, steps=[KILL]))
    if gm_is_away:
        gm.open()
    table.settle()

    assert table.view(aldric, "wound") == "unhurt"
    assert len(warnings(gm, "needs a GM")) == 1


def test_a_gms_entry_that_a_player_rewrites_is_the_players(table, service):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    table.knows(aldric)
    service.kill()
    post(gm, aldric, edited=entry(gm, aldric, steps=[{"do": "stand"}]))

    post(anna, aldric, edited={"steps": [KILL]})
    gm.update(aldric, {"name": "Sir Aldric"})
    service.start()
    table.settle()

    assert table.view(aldric, "wound") == "unhurt"


def test_an_entry_cannot_reach_another_creature_or_the_clock(open_table):
    table = open_table("worldbuilding", ruleset="novus")
    gm, anna = table.gm, table.world.join("Anna")
    mira, troll = gm.add("Mira", owner="Anna", hp=30), gm.add("Troll", hp=30)
    combat = gm.start_combat(mira, troll).removeprefix("Combat.")
    send(gm, troll, do="damage", amount=0, bleed=2)
    later = {"time": 0, "combats": [{"id": combat, "round": 5, "turn": 0}]}
    blow = {"do": "damage", "amount": 5, "who": troll}

    post(anna, mira, sly=entry(anna, mira, steps=[blow], moment=later))
    table.settle()

    assert (table.view(mira, "hp"), table.view(troll, "hp")) == (25, 30)


def test_bad_entries_are_dropped_and_block_nothing(open_table, generation):
    table = open_table(generation=generation)
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    nested = {"do": "damage", "amount": [[[[[[[[[[[[[[1]]]]]]]]]]]]]]}

    def blow(amount):
        return entry(anna, aldric, happenings=[{"kind": "blow", "amount": amount}])

    post(
        anna,
        aldric,
        first=blow(1),
        refused=entry(anna, aldric, steps=[{"do": "damage", "amount": "lots"}]),
        second=blow(2),
        text="hello",
        empty={},
        negative=blow(-5),
        deep=entry(anna, aldric, steps=[nested]),
        long=entry(anna, aldric, steps=[{"do": "stand", "padding": "x" * 50_000}]),
        third=blow(3),
    )

    table.holds(aldric, hp=2)
    eventually(lambda: anna.get(aldric, "flags.bleedout.inbox"), {})
    eventually(lambda: pending(gm), 0)
    assert len(warnings(gm, "could not be read")) == 5
    assert len(warnings(gm, "amount")) == 1


def test_a_forged_rest_is_its_owners_own_and_of_the_worlds_length(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric, mira = gm.add("Aldric", owner="Anna", hp=50), gm.add("Mira", hp=50)
    for who in (aldric, mira):
        gm.damage(who, 40)
    table.settle()
    forgeries = {
        "long": {"do": "slept", "who": mira, "hours": 720},
        "nursed": {"do": "slept", "carer": 50},
        "remedied": {"do": "remedy_rest", "remedy": "complete"},
    }

    post(anna, aldric, **{key: entry(gm, aldric, steps=[it]) for key, it in forgeries.items()})
    table.settle()

    # One night gives 1 + 2 hit points.
    assert (table.view(aldric, "hp"), table.view(mira, "hp")) == (13, 10)
    assert [len(warnings(gm, words)) for words in ("not 720", "carer", "needs a GM")] == [1, 1, 1]
