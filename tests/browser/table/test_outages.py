"""Every hit applies once, whatever is switched off."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table.support import has_hp, indicator, pending, sees, send, shows
from tests.standin.foundry import eventually

UNTIL_SILENCE_IS_NOTICED = 120


def test_two_gms_apply_a_hit_once(open_table):
    table = open_table(generation=14)
    gm, second = table.gm, table.join_second_gm()
    aldric = gm.add("Aldric", owner="Anna")

    second.damage(aldric, 10)

    sees(second, aldric, "Moderate wound", "Stunned")
    eventually(lambda: len(second.cards()), 1)
    table.settle()
    assert table.view(aldric, "hp", "wp") == (0, 12)
    assert sum("Aldric" in card for card in gm.cards()) == 1
    assert {write.user for write in table.world.writes if write.options.get("bleedout")} == {
        "Gamemaster"
    }


def test_a_second_tab_takes_over_a_hit_that_was_stored_but_not_painted(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    other = gm.new_tab()
    shows(other, "standby")
    table.settle()

    with gm.held("requests"):
        anna.damage(aldric, 10)
        table.holds(aldric, wp=12)
        gm.close()

    shows(other, "online")
    sees(anna, aldric, "Moderate wound", "Stunned")
    anna.damage(aldric, 1)
    table.settle(other)
    assert table.view(aldric, "wp") == 11


def test_a_players_hit_waits_visibly_for_the_gm(open_table):
    table = open_table(generation=14)
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    gm.close()

    anna.damage(aldric, 10)
    anna.damage(aldric, 1)
    anna.reload()
    expect(indicator(anna)).to_contain_text("2 hits wait")
    gm.open()

    sees(anna, aldric, "Moderate wound", "Stunned")
    expect(indicator(anna)).to_have_count(0)
    assert table.view(aldric, "hp", "wp") == (0, 11)
    assert [entry["by"] for entry in table.entries("damage")] == ["Anna", "Anna"]


def test_play_goes_on_while_the_service_is_off(table, service):
    gm, anna = table.gm, table.world.join("Anna")
    aldric, ogre = gm.add("Aldric", owner="Anna"), gm.add("Ogre", hp=30)
    service.stop()
    shows(gm, "offline")
    told = gm.notifications()

    anna.damage(aldric, 10)
    gm.heal(aldric, 4)
    gm.damage(ogre, 7)
    expect(indicator(gm)).to_contain_text("3 hits wait")
    assert (gm.hp(aldric), gm.hp(ogre)) == (4, 23)
    service.start()
    table.settle()

    assert table.view(aldric, "hp", "wp") == (4, 12)
    assert table.view(ogre, "hp") == 23
    assert gm.notifications() == told


def test_a_hit_lands_on_the_maximum_of_its_own_time(table, service):
    aldric = table.gm.add("Aldric", owner="Anna", hp=33)
    table.knows(aldric)
    service.kill()

    table.gm.damage(aldric, 20)
    table.gm.edit_sheet(aldric, hp=0, max=8)
    service.start()

    table.holds(aldric, hp=0, max_hp=8, wp=14)


def test_a_gms_override_keeps_its_authority_through_a_reload(table, service):
    orc = table.gm.add("Orc")
    service.kill()
    shows(table.gm, "offline")

    send(table.gm, orc, do="override", fate="kill")
    table.gm.reload()
    service.start()

    sees(table.gm, orc, "Dead")


def test_hits_regrouped_after_a_lost_answer_apply_once(open_table, proxy):
    table = open_table(via=proxy)
    gm = table.gm
    base = gm.make_actor("Goblin", hp=20)
    goblins = [gm.place(base) for _ in range(4)]
    table.settle()
    proxy.lose_answers()

    gm.damage(goblins, 6)
    table.holds(goblins[0], hp=14)
    gm.close()
    proxy.cut()
    gm.open()
    table.settle()

    assert [table.view(goblin, "hp") for goblin in goblins] == [14] * 4
    assert [gm.hp(goblin) for goblin in goblins] == [14] * 4


@pytest.mark.long
def test_a_half_open_socket_is_noticed_and_loses_nothing(open_table, proxy):
    table = open_table(via=proxy)
    gm = table.gm
    ogre = gm.add("Ogre", hp=30)
    table.settle()

    proxy.lose_answers()
    gm.damage(ogre, 3)
    table.holds(ogre, hp=27)
    proxy.lose_everything()
    gm.damage(ogre, 4)

    answered = "(ogre) => !Object.keys(fromUuidSync(ogre).flags.bleedout.inbox).length"
    gm.until(answered, ogre, seconds=UNTIL_SILENCE_IS_NOTICED)
    assert table.view(ogre, "hp") == gm.hp(ogre) == 23


@pytest.mark.long
def test_another_gm_takes_over_from_a_silent_one_who_then_changes_nothing(open_table, proxy):
    table = open_table("worldbuilding", ruleset="novus", via=proxy)
    gm, second = table.gm, table.join_second_gm()
    mira = gm.add("Mira", owner="Anna", hp=30)
    send(gm, mira, do="damage", amount=0, bleed=2)
    table.settle()

    proxy.lose_everything()
    gm.advance_time(5)
    gm.type_on_bar(mira, "-3")
    gm.advance_time(10)
    shows(second, "online", seconds=UNTIL_SILENCE_IS_NOTICED)
    has_hp(gm, mira, 30 - 6 - 3)
    proxy.cut()
    shows(gm, "standby")
    second.close()
    gm.advance_time(5)
    table.settle()

    assert gm.hp(mira) == 30 - 8 - 3


def test_hits_wait_in_order_while_the_service_cannot_save(table, service):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    table.settle()

    with closing(sqlite3.connect(service.data / "bleedout.sqlite3")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        gm.damage(aldric, 10)
        gm.heal(aldric, 4)
        shows(gm, "cannot-save")
        assert pending(gm) == 2

    table.settle()
    assert table.view(aldric, "hp", "wp") == (4, 12)
