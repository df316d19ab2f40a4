"""Presets, options that differ from the book, their deadliness, and house-rules files."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, HOSTILE, fill, load_house_rules, press
from tests.support.steps import add, hit

EXAMPLE = (Path(__file__).parents[3] / "examples" / "house-rules.yaml").read_text(encoding="utf-8")


def figures(settings, name):
    return settings.locator(".deadliness tr", has=settings.page.get_by_role("rowheader", name=name))


def test_a_preset_is_tried_on_the_party_saved_and_changed(service, visit):
    gm = service.connect("world", ruleset="third")
    gm.command(
        add("Ada", {"hp": 49, "fort": 4, "con": 12}, player=True),
        add("Bo", {"hp": 9, "heal": 14}, player=True),
        {"do": "settings", "options": {"minions": True}},
    )
    screen = visit()
    settings = screen.tab("Settings")
    presets, death_at = settings.locator(".preset"), settings.locator("[data-option=death_at]")
    expect(presets.first).to_contain_text("In play")
    expect(settings.locator(".house-rule")).to_have_text([re.compile("In the book: No")])

    presets.last.click()
    expect(death_at.get_by_role("spinbutton")).to_have_value("10")
    expect(settings.locator(".review li")).to_have_count(3)
    # Under 3.5 her blow calls for an even save, and then two rolls of 10% before nine failures.
    cells = ["50", re.compile(r"\d+% → 13%"), re.compile(r"100% → 50%\s+Bo")]
    expect(figures(settings, "Ada").get_by_role("cell")).to_have_text(cells)
    assert gm.catch_up().world["options"]["death_at"] == "con"
    press(settings, "Save options")
    expect(presets.last).to_contain_text("In play")
    assert gm.catch_up().world["options"]["minions"] is True

    death_at.get_by_role("spinbutton").fill("0")
    expect(settings.locator(".deadliness")).to_contain_text("must be at least 1")
    press(settings, "Discard")
    expect(death_at.get_by_role("spinbutton")).to_have_value("10")
    death_at.get_by_role("button", name="Put back").click()
    expect(death_at.get_by_role("combobox")).to_have_value("con")
    press(settings, "Save options")
    expect(settings).to_contain_text("match no preset")
    assert gm.catch_up().world["options"]["death_at"] == "con"


def test_a_file_is_refused_reviewed_applied_saved_and_undone(birthright, visit):
    birthright.command(add("Aldric", ALDRIC, player=True))
    screen = visit()
    settings = screen.tab("Settings")
    settings.locator("[data-option=penalties] input").fill("1, 2 3")
    press(settings, "Save options")
    expect(screen.latest).to_contain_text("1, 2, 3")
    before = birthright.catch_up().world

    load_house_rules(settings, EXAMPLE.replace("weight:", "wieght:").encode())
    expect(settings.get_by_role("alert")).to_contain_text(re.compile("Line 14: .*mean 'weight'"))

    typed = EXAMPLE.replace("Notched ear", f"“{HOSTILE}”").replace("  ", "\t").replace("\n", "\r\n")
    load_house_rules(settings, typed.encode("utf-16"))
    review = settings.get_by_role("region", name="What would change")
    expect(review).to_contain_text("House rules: Hard roads")
    expect(review.get_by_role("listitem").filter(has_text="10 → 12")).to_have_count(1)
    expect(review).to_contain_text(f"added: Wrenched shoulder, Split kneecap, {HOSTILE}")
    expect(figures(settings, "Aldric").get_by_role("cell").first).to_have_text("16 → 8")
    assert birthright.catch_up().world == before
    press(review, "Play Fifth")
    expect(settings.get_by_role("group", name="Fifth options")).to_be_visible()
    assert birthright.history()[0]["reason"] == "Hard roads"

    fill(settings, {"Name of your house rules": "Our rules"})
    with screen.page.expect_download() as saved:
        press(settings, "Save to a file")
    assert saved.value.suggested_filename == "Our-rules.yaml"
    load_house_rules(settings, saved.value.path().read_bytes())
    expect(review).to_contain_text("already plays by these rules")

    press(screen.latest, "Undo")
    expect(settings.get_by_role("group", name="Birthright options")).to_be_visible()
    assert birthright.catch_up().world["options"]["penalties"] == [1, 2, 3]
    assert birthright.world["options"].get("injuries") is None


def test_the_review_names_those_whom_the_options_would_kill_or_change(novus, visit):
    sheet = {"hp": 10, "con": 10}
    novus.command(add("Ada", sheet, player=True), add(["Ogre", "Guard"], sheet))
    novus.command(hit(20, who=["Ada", "Ogre"], type="fire", critical=True), hit(19, who="Guard"))
    screen = visit()
    expect(screen.tab("History").locator(".blow")).to_have_text(["fire · critical hit"] * 2)
    settings = screen.tab("Settings")
    at_once = settings.get_by_role("region", name="What this does at once").get_by_role("listitem")
    deaths = ["Ada: dead, once you confirm it", "Ogre: dead"]
    settings.locator("[data-option=death_margin] input").fill("0")
    expect(at_once).to_have_text(deaths)

    novus.command({"do": "ruleset", "ruleset": "birthright"})
    novus.command(add("Giant", ALDRIC | {"size": "large"}))
    settings.locator("[data-option=wp_per_size_step] input").fill("5")
    # 10, with 3 for Strength, 1 for Constitution, and then 2 or 5 for size.
    expect(at_once).to_have_text([re.compile("Giant: .*16 → 19")])
    load_house_rules(settings, b"{ruleset: novus, options: {death_margin: 0}}")
    expect(at_once).to_have_text(deaths)
