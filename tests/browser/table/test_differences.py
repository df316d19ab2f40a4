"""A sheet is never overwritten in silence, and ordinary play raises no alarm."""

import shutil
from copy import deepcopy

from playwright.sync_api import expect

from tests.browser.table.support import Table, has_hp, sees, shows, warnings

HP = "system.attributes.hp.value"


def alarm(seat):
    return seat.page.get_by_role("button", name="Compare")


def keep(seat, side, name):
    if not seat.page.locator(".bleedout-differences").is_visible():
        alarm(seat).click()
    seat.page.get_by_role("button", name=f"Keep the {side} of {name}").click()


def wounded(table, name, **details):
    who = table.gm.add(name, **details)
    table.gm.damage(who, 10)
    sees(table.gm, who, "Moderate wound", "Stunned")
    table.settle()
    return who


def back_up(world):
    return world.server.call(deepcopy, world.server.database.data)


def restore(world, backup):
    world.server.call(world.server.database.data.update, deepcopy(backup))


def test_a_change_made_while_foundry_was_closed_just_catches_up(table):
    gm = table.gm
    aldric, mira = wounded(table, "Aldric", owner="Anna"), gm.add("Mira", owner="Ben")
    table.settle()
    gm.close()

    table.rule("restore", aldric, amount=5)
    table.rule("correct", mira, amount=2)
    gm.open()

    has_hp(gm, aldric, 5)
    has_hp(gm, mira, 6)
    expect(alarm(gm)).to_have_count(0)


def test_a_level_gained_with_no_gm_online_is_no_difference(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    gm.damage(aldric, 2)
    table.settle()
    gm.close()

    anna.edit_sheet(aldric, hp=12, max=14)
    gm.open()

    table.holds(aldric, hp=12, max_hp=14)
    expect(alarm(gm)).to_have_count(0)


def test_an_edit_that_nobody_saw_waits_for_the_gm_with_the_hits_after_it(table):
    gm = table.gm
    goblin = gm.add("Goblin", hp=20)
    gm.damage(goblin, 2)
    table.settle()
    unpaired = table.world.join_gm("Unpaired GM")
    gm.close()
    unpaired.update(unpaired.token_uuid(goblin), {f"delta.{HP}": 12})

    gm.open()
    expect(alarm(gm)).to_be_visible()
    gm.damage(goblin, 1)
    gm.reload()
    expect(alarm(gm)).to_be_visible()
    assert (gm.hp(goblin), table.view(goblin, "hp")) == (11, 18)
    keep(gm, "sheet", "Goblin")

    table.settle()
    assert table.view(goblin, "hp") == gm.hp(goblin) == 11


def test_an_unseen_edit_is_not_lost_behind_a_later_hit(table):
    gm, anna = table.gm, table.world.join("Anna")
    hound = gm.add("Hound", owner="Anna", npc=True, hp=20)
    gm.damage(hound, 2)
    table.settle()
    gm.close()

    anna.update(anna.token_uuid(hound), {f"delta.{HP}": 12})
    anna.damage(hound, 1)
    gm.open()

    keep(gm, "sheet", "Hound")
    table.holds(hound, hp=11)


def test_a_hit_that_crossed_the_last_write_is_no_difference(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna", hp=30)
    table.settle()

    with anna.held("requests"):
        anna.damage(aldric, 5)
        table.rule("correct", aldric, amount=2)
        has_hp(gm, aldric, 28)
        gm.close()
    gm.open()

    has_hp(gm, aldric, 23)


def test_a_restored_world_is_not_overwritten(open_table):
    table = open_table(generation=14)
    gm = table.gm
    aldric, orc = gm.add("Aldric", owner="Anna"), gm.add("Orc")
    gm.damage(aldric, 1)
    table.settle()
    backup = back_up(table.world)
    gm.damage([aldric, orc], 10)
    table.settle()
    gm.close()
    restore(table.world, backup)

    gm.open()
    expect(alarm(gm)).to_be_visible()
    assert (gm.hp(aldric), gm.hp(orc), gm.icons(orc)) == (7, 8, [])
    keep(gm, "sheet", "Aldric")
    keep(gm, "record", "Orc")
    keep(gm, "record", "Marker")

    table.holds(aldric, hp=7, wp=14, conditions=[])
    sees(gm, orc, "Moderate wound", "Stunned")
    has_hp(gm, orc, 0)
    gm.reload()
    table.settle()
    expect(alarm(gm)).to_have_count(0)


def test_a_browser_with_an_older_record_notices_a_restored_world_too(table, service):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    gm.damage(aldric, 1)
    table.settle()
    backup = back_up(table.world)
    gm.close()
    laptop = table.world.join_gm()
    laptop.pair(service)
    laptop.damage(aldric, 4)
    table.holds(aldric, hp=3)
    laptop.close()
    restore(table.world, backup)

    gm.open()
    alarm(gm).click()

    row = gm.page.locator(".bleedout-differences").get_by_role("row", name="Aldric")
    expect(row.get_by_text("7 / 8 HP")).to_be_visible()
    expect(row.get_by_text("3 / 8 HP")).to_be_visible()
    assert gm.hp(aldric) == 7


def test_a_copied_world_asks_before_it_starts_afresh(table, foundry, service):
    aldric, orc = wounded(table, "Aldric", owner="Anna"), wounded(table, "Orc")
    world = foundry(world="copy")
    restore(world, back_up(table.world))
    world.users = dict(table.world.users)

    copy = Table(world, service, "birthright")
    expect(alarm(copy.gm)).to_be_visible()
    assert copy.writes_to(aldric) == copy.writes_to(orc) == []
    keep(copy.gm, "sheet", "Aldric")
    keep(copy.gm, "sheet", "Orc")

    copy.holds(aldric, hp=0, wp=12)
    sees(copy.gm, orc, "Light wound")
    assert len(warnings(copy.gm, "Orc keeps the hit points")) == 1
    assert table.view(orc, "wp") == 12


def test_lost_data_holds_back_the_hits_on_the_wounded(table, service):
    gm = table.gm
    aldric, mira = wounded(table, "Aldric", owner="Anna"), gm.add("Mira", owner="Ben")
    service.stop()
    shutil.rmtree(service.data)
    service.variables["BLEEDOUT_TOKEN"] = service.token
    gm.damage(aldric, 1)
    gm.damage(mira, 1)

    service.start()
    table.holds(mira, hp=7)
    assert aldric not in table.panel.creatures
    keep(gm, "sheet", "Aldric")

    table.holds(aldric, hp=0, wp=11)


def test_a_service_restored_from_a_backup_is_noticed_after_a_reload_too(table, service, tmp_path):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    table.settle()
    service.stop()
    shutil.copytree(service.data, tmp_path / "backup")
    service.start()
    gm.damage(aldric, 10)
    sees(gm, aldric, "Moderate wound", "Stunned")
    service.stop()
    shutil.rmtree(service.data)
    shutil.copytree(tmp_path / "backup", service.data)

    service.start()
    expect(alarm(gm)).to_be_visible()
    for _ in range(10):
        table.rule("settings", rolls="service")
    gm.reload()
    expect(alarm(gm)).to_be_visible()
    assert gm.hp(aldric) == 0
    keep(gm, "record", "Aldric")

    has_hp(gm, aldric, 8)
    sees(gm, aldric)


def test_another_ruleset_starts_from_the_sheets_and_the_old_one_keeps_its_state(table):
    gm = table.gm
    aldric = wounded(table, "Aldric", owner="Anna")

    table.rule("ruleset", ruleset="novus")
    sees(gm, aldric, "Helpless")
    table.holds(aldric, hp=0, bleeds=[])
    table.rule("ruleset", ruleset="birthright")

    sees(gm, aldric, "Moderate wound", "Stunned")
    shows(gm, "online")
    expect(alarm(gm)).to_have_count(0)
