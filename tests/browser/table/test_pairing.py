"""Switching Bleedout on for a world, and off again."""

import json

from tests.browser.table.support import sampled_on, sees, send, shows
from tests.standin.foundry import eventually


def test_nothing_is_recorded_before_pairing_and_then_the_party_is_added(foundry, service):
    world = foundry()
    gm = world.join_gm()
    aldric, ogre = gm.add("Aldric", owner="Anna"), gm.add("Ogre")
    gm.damage([aldric, ogre], 2)
    assert "bleedout" not in gm.source(aldric)["flags"] | gm.source(ogre)["flags"]

    gm.pair(service)

    sees(gm, aldric, "Minor wound")
    panel = service.connect(world.world)
    assert {who: view["hp"] for who, view in panel.creatures.items()} == {aldric: 6}
    assert panel.details[aldric]["player"]
    assert panel.world["title"] == gm.run("game.world.title")


def test_the_pairing_stays_in_the_gms_browser(table, service):
    anna, other = table.world.join("Anna"), table.world.join_gm("Other GM")

    table.gm.reload()

    shows(table.gm, "online")
    shows(other, "unpaired")
    assert service.token not in anna.received() + json.dumps(table.world.server.database.data)


@sampled_on(13)
def test_leaving_removes_all_that_was_made_and_stops_every_gm(open_table, generation):
    table = open_table(generation=generation)
    gm, second = table.gm, table.join_second_gm()
    aldric, orc = gm.add("Aldric", owner="Anna"), gm.add("Orc", fort=-20)
    gm.start_combat(aldric, orc)
    gm.damage(aldric, 10)
    gm.damage(orc, 60)
    table.settle()
    eventually(lambda: gm.is_defeated(orc), True)
    gm.set_setting("bleedout.countsAs", [["spell/Prayer", "heal"]])

    gm.page.locator(".bleedout-indicator").click()
    gm.page.get_by_role("button", name="Game system", exact=True).click()
    gm.page.get_by_role("button", name="Leave…").click()
    gm.page.get_by_role("button", name="Yes").click()

    for seat in (gm, second):
        shows(seat, "unpaired")
    data = table.world.server.database.data
    documents = ("actors", "scenes", "combats")
    eventually(lambda: "bleedout" in json.dumps([data[kind] for kind in documents]), False)
    assert gm.is_defeated(orc)
    eventually(lambda: gm.run("game.settings.get('bleedout', 'countsAs')"), [])


def test_a_world_that_has_no_manifest_yet_loses_no_hit(table):
    """The first release stored none, so players have none until their GM has connected."""
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    table.settle()
    gm.set_setting("bleedout.manifest", {})
    gm.close()
    anna.reload()

    anna.damage(aldric, 8)
    send(anna, aldric, do="damage", amount=2)
    gm.open()

    table.holds(aldric, hp=0, wp=12)
    sees(anna, aldric, "Moderate wound", "Stunned")
    eventually(lambda: anna.run("game.settings.get('bleedout', 'manifest').name"), "birthright")
