import re

from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    HOSTILE_NAME,
    api,
    button,
    cards,
    double_click,
    indicator,
    panel,
    state,
    tray,
)
from tests.standin.foundry import eventually


def test_hits_wait_visibly_while_the_gm_is_away_or_the_service_off_and_then_apply(evening, service):
    table = evening()
    gm, anna = table.gm, table.anna
    mira = gm.add("Mira", owner="Anna")
    gm.close()
    anna.damage(mira, 10)
    expect(indicator(anna)).to_have_text("1 hit waits for the GM")
    expect(indicator(anna)).to_be_visible()

    gm.open()
    expect(indicator(anna)).to_have_count(0)
    expect(cards(anna)).to_have_count(1)
    assert table.view(mira, "hp", "wp") == (0, 12)
    eventually(lambda: anna.icons(mira).count("Stunned"), 1)
    expect(state(gm)).to_have_text("Bleedout")

    service.stop()
    del table.journal
    expect(state(gm)).to_have_text("Bleedout offline")

    anna.damage(table.aldric, 6)
    gm.damage(table.aldric, 4)

    expect(state(gm)).to_contain_text("2 hits wait")
    expect(indicator(gm)).to_have_accessible_name(re.compile("^Bleedout offline, 2 hits wait"))
    expect(tray(gm)).to_have_count(0)
    indicator(gm).click()
    expect(tray(gm)).to_contain_text(f"The service is not running at {service.address}.")

    service.start()
    expect(state(gm)).to_have_text("Bleedout")
    eventually(lambda: table.view(table.aldric, "hp", "wp"), (0, 12))
    assert gm.notifications() == anna.notifications() == []


def test_a_characters_death_waits_for_the_gm_alone_with_no_dialog(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, anna = table.gm, table.anna
    # The ruleset's words, which every browser has by now, include "killed".
    earlier = len(anna.received())

    gm.damage(table.aldric, 50)
    expect(tray(gm)).to_contain_text("Aldric would die.")
    gm.reload()
    expect(tray(gm)).to_contain_text("Aldric would die. Aldric takes 50 damage.")
    expect(tray(gm)).to_contain_text("That leaves HP 0 / 8, WP 0 / 14.")
    expect(gm.page.locator("dialog, .bleedout-window")).to_have_count(0)
    assert anna.cards() == []
    assert re.findall("would die|:death|awaits_|killed", anna.received()[earlier:]) == []

    button(tray(gm), "Confirm death").click()

    expect(tray(gm).get_by_text("would die")).to_have_count(0)
    expect(cards(anna)).to_have_count(1)
    assert "dead" in table.view(table.aldric, "conditions")[0]


def test_changes_that_await_approval_are_one_notice(evening):
    table = evening()
    gm = table.gm
    mira = gm.add("Mira", owner="Anna")
    api(gm, "run", {"do": "settings", "approval": "all"})

    gm.damage(table.aldric, 10)
    expect(tray(gm)).to_contain_text("A change to Aldric needs your approval.")
    expect(tray(gm)).to_contain_text("Aldric takes 10 damage.")
    button(tray(gm), "Decline").click()
    eventually(lambda: gm.hp(table.aldric), 8)

    gm.damage([table.aldric, mira], 10)
    expect(tray(gm)).to_contain_text("Changes to Aldric, Mira need your approval.")
    button(tray(gm), "Approve").click()

    eventually(lambda: table.view(table.aldric, "wp") + table.view(mira, "wp"), (12, 12))
    expect(tray(gm)).to_have_count(0)
    expect(cards(gm)).to_have_count(1)
    expect(cards(gm).locator(".bleedout-line")).to_have_count(2)


def test_a_character_left_critical_after_combat_is_offered_triage_and_keeps_his_clock(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm = table.gm
    gm.start_combat(table.aldric, table.goblin())
    gm.damage(table.aldric, 23)
    expect(cards(gm)).to_contain_text("Critical")
    expect(tray(gm)).to_have_count(0)

    gm.end_combat()
    expect(tray(gm)).to_contain_text("Aldric is still in danger.")
    button(tray(gm), "Go to triage").click()
    expect(panel(gm).get_by_role("tab", name="Triage")).to_have_attribute("aria-selected", "true")

    gm.advance_time(600)
    expect(tray(gm)).to_contain_text("jumped 10 minutes. It is held back from Aldric.")
    button(tray(gm), "Run it").click()
    expect(cards(gm).last).to_contain_text("Aldric has lasted five minutes and is stable.")
    expect(tray(gm)).to_have_count(0)


def test_a_notice_can_be_put_aside_and_held_time_skipped(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm = table.gm
    gm.damage(table.aldric, 23)

    button(tray(gm).locator(".bleedout-note", has_text="in danger"), "Not now").click()
    expect(tray(gm)).to_have_count(0)
    gm.advance_time(600)
    button(tray(gm), "Skip it").click()

    eventually(lambda: table.journal.catch_up().world["held"], None)
    assert "bleeding" in table.view(table.aldric, "conditions")[0]


def test_a_combat_left_on_another_scene_is_named_and_ends_in_a_click(evening):
    table = evening("novus", hp=20)
    gm, aldric = table.gm, table.aldric
    road, inn = gm.run("canvas.scene.uuid"), gm.make_scene("The inn")
    gm.update(road, {"name": "The old road"})
    gm.start_combat(aldric, table.goblin())
    api(gm, "run", {"do": "damage", "who": aldric, "amount": 1, "bleed": 1})
    told = "No time passes for Aldric: the combat on The old road was never ended."
    notice = tray(gm).get_by_text(told)

    gm.view_scene(inn)
    expect(indicator(gm)).to_have_accessible_name("Bleedout, 1 thing needs you")
    expect(tray(gm)).to_have_count(0)
    gm.update(road, {"active": False})
    expect(notice).to_be_visible()
    gm.view_scene(road)
    expect(notice).to_have_count(0)
    gm.view_scene(inn)

    double_click(button(tray(gm), "End that combat"), lambda: expect(notice).to_have_count(0))

    [hp] = table.view(aldric, "hp")
    gm.advance_time(15)
    eventually(lambda: table.view(aldric, "hp"), (hp - 3,))
    assert gm.notifications() == []


def test_a_long_jump_offers_downtime(evening):
    table = evening()
    gm = table.gm
    gm.damage(table.aldric, 10)
    expect(cards(gm)).to_have_count(1)

    gm.advance_time(3 * 86_400)

    expect(tray(gm)).to_contain_text("World time jumped 3 days.")
    button(tray(gm), "Plan downtime").click()
    expect(panel(gm).get_by_role("tab", name="Downtime")).to_have_attribute("aria-selected", "true")
    button(tray(gm), "No rest").click()
    expect(tray(gm)).to_have_count(0)
    assert table.view(table.aldric, "hp", "wp") == (0, 12)


def test_a_conflict_with_the_system_and_a_pause_show_but_do_not_unfold_the_tray(evening):
    gm = evening().gm
    count = indicator(gm).get_by_role("img")
    expect(count).to_have_accessible_name("1 thing needs you")
    expect(tray(gm)).to_have_count(0)

    indicator(gm).click()
    expect(tray(gm)).to_contain_text("A setting or a module works against Bleedout.")

    gm.set_setting("dnd5e.bloodied", "none")
    expect(count).to_have_count(0)

    api(gm, "run", {"do": "settings", "paused": True})
    expect(state(gm)).to_have_text("Bleedout paused")


def test_trouble_is_told_once_and_as_text(evening):
    table = evening()
    gm, goblin = table.gm, table.goblin(HOSTILE_NAME)
    gm.run("Hooks.on('preCreateActiveEffect', ({ statuses }) => !statuses.has('stunned'))")

    for blows in (1, 2):
        gm.damage(goblin, 9 if blows == 1 else 1)
        expect(cards(gm)).to_have_count(blows)

    [told] = gm.notifications()
    assert told.startswith(f"{HOSTILE_NAME} should show Stunned")
