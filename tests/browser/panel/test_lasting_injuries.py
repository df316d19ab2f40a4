"""The drawer's injuries, their undo, and downtime."""

from playwright.sync_api import expect

from tests.browser.panel.screen import HOSTILE, choose, fill, press
from tests.support.steps import add, hit

RIBS = {"name": "Ribs", "days": 3, "cured_by": 2, "text": HOSTILE, "effects": {"str": -2}}
CALF = {"name": "Torn  calf", "days": 5}
INJURIES = {"when": ["critical_hit"], "table": [RIBS, CALF]}


def test_the_gm_changes_them_and_downtime_heals_them(birthright, visit):
    birthright.command(add("Aldric", {"hp": 40}, player=True))
    screen = visit()
    screen.unfold("Unhurt")
    drawer = screen.open("Aldric")
    expect(drawer.get_by_role("button", name="Injuries")).to_have_count(0)
    birthright.command({"do": "settings", "options": {"injuries": INJURIES}})
    blow = birthright.command(hit(1, 1, who="Aldric", critical=True))
    birthright.command({"do": "restore", "who": "Aldric", "amount": 1})
    screen.open("Aldric", "Injuries")
    listed = drawer.get_by_role("listitem")
    expect(screen.row("Aldric").locator(".note")).to_have_text(["Ribs"])
    for text in ("3 days of rest left", "Strength −2", "spell of level 2", HOSTILE):
        expect(listed).to_contain_text(text)

    press(listed, "Choose another")
    press(listed, "Save")
    expect(listed).to_contain_text("Torn calf")
    press(listed, "Change days")
    fill(listed, {"Days of rest": ""})
    press(listed, "Save")
    expect(listed).to_contain_text("Stays until mended")
    press(listed, "Write another")
    fill(listed, {"Name": "Limp", "Days of rest": 9, "What it does": "Slow.\nSore."})
    fill(listed, {"Dexterity": -1, "Speed ×": 0.5, "Conditions, with commas": "prone , deaf,"})
    press(listed, "Save")
    expect(listed).to_contain_text("Dexterity −1 · Speed × 0.5 · Prone · deaf")
    press(drawer, "Write one in")
    fill(drawer, {"Name": "limp"})
    press(drawer, "Save")
    expect(screen.trouble).to_contain_text("already has that injury: Limp")
    expect(drawer.get_by_label("Name", exact=True)).to_have_value("limp")
    press(drawer, "Add from the table")
    press(drawer, "Save")
    expect(listed.locator("strong")).to_have_text(["Limp", "Ribs"])

    downtime = screen.tab("Downtime")
    forecast = screen.row("Aldric").locator(".notes")
    expect(forecast).to_have_text("Well in about 9 days Limp heals on day 9 Ribs heals on day 3")
    choose(downtime, "Activity of Aldric", "active")
    expect(forecast).to_contain_text("Limp does not heal on this plan")
    choose(downtime, "Activity of Aldric", "rest")
    fill(downtime, {"Days": 4})
    press(downtime, "Rest")
    expect(screen.report.locator(".differences li")).to_have_text(
        ["Day 3: Aldric’s injury heals: Ribs.", "Aldric’s injury needs 5 more days of rest: Limp."]
    )

    screen.tab("History")
    rest = screen.entry({"seq": birthright.catch_up().world["last_downtime"]})
    press(rest, "Undo…")
    expect(rest.locator("[data-field=injuries]")).to_have_text(
        ["Injured: Ribs", "Limp: 5 days of rest left → 9 days of rest left"]
    )
    press(screen.entry(blow), "Undo…")
    # Without the first limp, the second would not have been refused.
    expect(screen.entry(blow).locator("[data-field=injuries]")).to_have_text(
        ["Injured: limp", "Injury gone: Limp"]
    )
