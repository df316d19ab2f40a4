import shutil

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.ui.evening import HOSTILE_NAME, button, cards, state, tray
from tests.standin.foundry import eventually


def compare(gm):
    button(tray(gm), "Compare").click()
    return gm.page.locator("#bleedout-differences")


def test_after_a_restore_the_gm_sees_both_sides_and_chooses(evening, service, tmp_path):
    table = evening()
    gm = table.gm
    mira, foe = gm.add("Mira", owner="Anna"), table.goblin(HOSTILE_NAME)
    everyone = [table.aldric, mira, foe]
    gm.damage(everyone, 1)
    eventually(lambda: [table.view(who, "hp") for who in everyone], [(7,)] * 3)
    service.stop()
    shutil.copytree(service.data, tmp_path / "backup")
    service.start()
    gm.damage(everyone, 4)
    expect(cards(gm).locator(".bleedout-line")).to_have_count(3)

    service.stop()
    shutil.rmtree(service.data)
    shutil.copytree(tmp_path / "backup", service.data)
    service.start()
    del table.journal

    expect(tray(gm)).to_contain_text("3 sheets differ from Bleedout’s records.")
    window = compare(gm)
    row = window.get_by_role("row", name=HOSTILE_NAME)
    expect(row.get_by_role("cell")).to_contain_text(["3 / 8 HP Staggered", "7 / 8 HP Minor"])
    assert [gm.hp(who) for who in everyone] == [3, 3, 3]
    assert serious_findings(gm.page, "#bleedout-differences") == []

    button(window, "Keep the sheet of Aldric").click()
    expect(window.get_by_role("rowheader")).to_have_count(2)
    button(window, "Keep all records").click()

    expect(window).to_have_count(0)
    eventually(lambda: [gm.hp(who) for who in everyone], [3, 7, 7])
    assert table.view(table.aldric, "hp") == (3,)


def test_with_the_services_data_gone_old_cards_undo_nothing(evening, service):
    table = evening()
    gm = table.gm
    gm.damage(table.aldric, 5)
    expect(cards(gm)).to_have_count(1)

    service.stop()
    expect(state(gm)).to_have_text("Bleedout offline")
    shutil.rmtree(service.data)
    service.variables["BLEEDOUT_TOKEN"] = service.token
    service.start()

    window = compare(gm)
    expect(window).to_contain_text("No record")
    expect(button(window, "Keep all records")).to_be_disabled()
    button(window, "Keep all sheets").click()
    eventually(lambda: table.view(table.aldric, "hp"), (3,))

    gm.damage(table.aldric, 5)
    expect(cards(gm)).to_have_count(2)
    button(cards(gm).first, "Undo").click()
    stale = "The service has no record of this card: its data has been replaced since."
    eventually(gm.notifications, [stale])
    assert table.view(table.aldric, "hp", "wp") == (0, 12)
