from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, CRITICAL_BLOW, NOVUS_HERO, choose, fill, press
from tests.support.steps import add, hit


def test_a_condition_is_forced_until_released_and_a_fate_is_ruled(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(10, who="Aldric"))
    screen = visit()
    row = screen.row("Aldric")
    press(row, "Stunned")
    press(row.get_by_role("group", name="Why Stunned?"), "Force off")
    expect(row.get_by_role("group", name="Why Stunned?")).to_contain_text("Forced off by the GM")
    assert "stunned" not in birthright.catch_up().creatures["Aldric"]["conditions"]
    press(row, "Release Stunned")
    screen.expect_chips("Aldric", "Moderate", "Stunned")

    drawer = screen.open("Aldric", "Overrule")
    choose(drawer, "Condition", "prone")
    press(drawer, "Force on")
    screen.expect_chips("Aldric", "Moderate", "Prone", "Stunned")
    press(drawer, "Release Prone")
    screen.expect_chips("Aldric", "Moderate", "Stunned")

    birthright.command(add("Bran", ALDRIC), CRITICAL_BLOW | {"who": "Bran"})
    drawer = screen.open("Bran", "Overrule")
    stable = ["Critical", "Helpless", "Prone", "Stable", "Unconscious"]
    for fate, chips in [("Stabilise", stable), ("Kill", ["Dead"]), ("Revive", stable)]:
        press(drawer, fate)
        screen.expect_chips("Bran", *chips)


def test_clocks_are_paused_for_one_or_all_and_novus_wounds_set_and_closed(novus, visit):
    novus.command(add(["Mira", "Orc"], NOVUS_HERO), hit(0, who=["Mira", "Orc"], bleed=2))
    screen = visit()
    press(screen.open("Mira", "Overrule"), "Pause clocks")
    expect(screen.row("Mira").locator(".deadline")).to_have_text("Clocks paused")
    press(screen.page, "Next round")
    screen.expect_pools("Orc", hp="28/30")
    screen.expect_pools("Mira", hp="30/30")

    press(screen.page, "Pause all automation")
    expect(screen.page.get_by_role("button", name="Next round")).to_be_disabled()
    press(screen.waiting, "Resume")
    press(screen.row("Mira"), "Resume clocks")
    expect(screen.row("Mira").locator(".deadline")).not_to_have_text("Clocks paused")
    press(screen.page, "Next round")
    screen.expect_pools("Mira", hp="28/30")

    drawer = screen.open("Mira", "Overrule")
    for typed, chips in [("2, 4", ["Bleeding 4+2"]), ("0", [])]:
        fill(drawer, {"Bleeding rates (0 for none)": typed})
        press(drawer, "Set pools")
        screen.expect_chips("Mira", *chips)


def test_pools_are_set_with_who_and_why_and_forcing_keeps_a_typed_pool(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    drawer = screen.open("Aldric", "Overrule")
    drawer.get_by_role("form").locator("input, select, button").first.focus()
    screen.page.keyboard.type("a curse")
    screen.page.keyboard.press("Tab")
    screen.page.keyboard.type("5")
    press(drawer, "Force on")
    screen.expect_chips("Aldric", "Minor", "Helpless")
    expect(drawer.get_by_label("Hit points", exact=True)).to_have_value("5")
    press(drawer, "Set pools")
    screen.expect_pools("Aldric", hp="5/8")
    assert [entry["reason"] for entry in birthright.history(limit=2)] == ["a curse", "a curse"]
    expect(drawer.get_by_label("Reason")).to_have_value("")

    press(drawer, "Set pools")
    expect(screen.trouble).to_contain_text("at least one pool")
    fill(drawer, {"Wound points": 9, "Temporary hit points": 4, "Reason": "an old wound"})
    press(drawer, "Set pools")
    screen.expect_pools("Aldric", hp="5/8+4", wp="9/14")
    newest = screen.tab("History").locator(".history > li").first
    expect(newest.locator("q")).to_have_text("an old wound")
    expect(newest.locator(".what")).to_contain_text("GM")
