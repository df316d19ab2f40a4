"""Rests from the sheet, and the ability damage that they heal, in each game system."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.systems.worlds import Table, each_release_of, once_in
from tests.standin.foundry import eventually

STAMP = "flags.bleedout.stamp"


def damage_of(ability):
    return f"system.abilities.{ability}.damage"


def agree(table, who, field="ability_damage", **points):
    table.expect(who, **{field: {name: count for name, count in points.items() if count}})
    eventually(lambda: {name: table.anna.get(who, damage_of(name)) for name in points}, points)


def send(table, who, do, **fields):
    return table.service.command({"do": do, "who": who, **fields}, origin="gm")


def wear_down(table, who, hp):
    """With no blow so great that it would need a save."""
    table.gm.damage(who, 1)
    eventually(lambda: table.blows(who) if table.sheet(who) else [], [1])
    table.override(who, set={"hp": hp})
    eventually(lambda: table.anna.hp(who), hp)


def undo_last(table):
    """A change of the sheet that followed from it is only reported, and has no undo."""
    entry = next(each for each in table.service.history() if each["steps"] != ["track"])
    table.service.ask(type="undo", seq=entry["seq"])


@each_release_of("pf1", "D35E")
def test_ability_damage_is_one_number_on_both_sides(table):
    aldric = table.add(hp=40, level=2, data={damage_of("wis"): 2})
    agree(table, aldric, wis=2)
    table.anna.update(aldric, {damage_of("str"): 3})
    agree(table, aldric, wis=2, str=3)
    table.anna.rest(aldric)
    agree(table, aldric, wis=1, str=2)
    undo_last(table)
    agree(table, aldric, wis=2, str=3)
    table.anna.update(aldric, {damage_of("wis"): None, damage_of("str"): -4})
    table.expect(aldric, ability_damage={"str": 4})

    # Two points off Constitution cost a hit point for each of his two levels.
    blow = send(table, aldric, "ability_damage", ability="con", amount=2)
    table.expect(aldric, hp=38, max_hp=38)
    eventually(lambda: (table.anna.get(aldric, damage_of("con")), table.anna.hp(aldric)), (2, 38))
    table.service.ask(type="undo", seq=blow["seq"])
    table.expect(aldric, hp=40, max_hp=40)
    eventually(lambda: (table.anna.get(aldric, damage_of("con")), table.anna.hp(aldric)), (0, 40))

    ogre = table.add("Ogre", owner=None, hp=40, data={damage_of("dex"): 2})
    table.gm.damage(ogre, 5)
    table.expect(ogre, hp=35)
    undo_last(table)
    table.expect(ogre, hp=40)
    agree(table, ogre, dex=2)


@once_in("pf1", "D35E")
def test_novus_takes_damage_off_constitution_once(novus):
    aldric = novus.add(hp=40)
    novus.anna.update(aldric, {damage_of("con"): 4})
    agree(novus, aldric, "stat_damage", con=4)
    eventually(lambda: novus.sheet(aldric)["con_bonus"], 0)
    assert novus.service.details[aldric]["status"]["death_at"] == -(11 + 14 - 4)
    send(novus, aldric, "stat_damage", stat="Strength", amount=2)
    eventually(lambda: novus.anna.get(aldric, damage_of("str")), 2)
    novus.anna.rest(aldric)
    eventually(lambda: novus.kinds(aldric, "stats_need_bed"), ["stats_need_bed"])
    assert [novus.anna.get(aldric, damage_of(it)) for it in ("str", "con")] == [2, 4]


@once_in("pf1", "D35E")
def test_long_term_care_and_hours_count(table):
    aldric = table.add(hp=200, level=3)
    medic = table.add("Medic", heal=30)
    wear_down(table, aldric, 30)
    table.expect(medic, hp=8)

    table.anna.rest(aldric, longTermCare=True, hours=48)

    days = 2 if table.system == "pf1" else 1
    table.expect(aldric, hp=30 + days * 2 * (3 + 2))


def test_two_ledgers_meet_and_edits_with_no_gm_are_kept(foundry, service):
    table = Table(foundry("D35E", 14, drawn_on_demand=True), service, "birthright")
    aldric, mira = table.add(), table.add("Mira")
    for who in (aldric, mira):
        table.anna.update(who, {damage_of("dex"): 2})
        agree(table, who, dex=2)
    table.gm.close()
    for ability, amount in [("str", 3), ("wis", 1)]:
        send(table, aldric, "ability_damage", ability=ability, amount=amount)
    # The first release stamped no counts, and paid no heed to the sheet's ability damage.
    stamp = json.loads(table.anna.get(aldric, STAMP))
    del stamp["counts"]
    apart = {STAMP: json.dumps(stamp), damage_of("wis"): 4, damage_of("cha"): 1}
    table.anna.update(aldric, apart, bleedout=True)
    table.anna.damage(aldric, 1)
    table.anna.update(mira, {damage_of("dex"): 5})
    table.anna.rest(mira)
    assert table.anna.get(mira, damage_of("dex")) == 5

    table.gm.open()

    agree(table, aldric, str=3, dex=2, wis=4, cha=1)
    agree(table, mira, dex=4)


@once_in("dnd5e")
def test_a_rest_is_as_long_as_the_worlds_variant_and_no_player_can_stretch_it(table):
    aldric, ogre = table.add(hp=200), table.add("Ogre", owner=None, hp=200)
    for who in (aldric, ogre):
        wear_down(table, who, 10)
    # Each day gives 1 + 2 hit points.
    table.anna.rest(aldric, duration=30 * 24 * 60)
    table.expect(aldric, hp=13)
    assert any("8, not 720" in str(each) for each in table.gm.notifications())
    sleep = "([who, hours]) => game.modules.get('bleedout').api.run({do: 'slept', who, hours})"
    table.anna.run(sleep, [aldric, 720])
    table.expect(aldric, hp=16)
    with pytest.raises(Exception, match="own"):
        table.anna.run(sleep, [ogre, 8])
    table.gm.rest(ogre, duration=2 * 24 * 60)
    table.expect(ogre, hp=16)

    try:
        table.gm.set_setting("dnd5e.restVariant", "gritty")
        table.gm.rest(ogre, advanceTime=True)
        table.expect(ogre, hp=16 + 7 * 3)
        assert table.service.world["downtime_offer"] == 0
        table.anna.rest(aldric, long=False)
        table.expect(aldric, hp=19)

        table.gm.set_setting("dnd5e.restVariant", "epic")
        table.gm.rest(aldric)
        note = table.gm.page.locator(".bleedout-card", has_text="too brief to heal anything")
        night = note.get_by_role("button", name="Make it a whole night")
        night.dblclick()
        table.expect(aldric, hp=22)
        expect(night).to_have_count(0)
        assert not any("stands as" in str(each) for each in table.gm.notifications())
        undo_last(table)
        table.expect(aldric, hp=19)
        expect(night).to_be_visible()
        expect(table.anna.page.get_by_role("button", name="Make it")).to_have_count(0)
    finally:
        table.gm.set_setting("dnd5e.restVariant", "normal")
