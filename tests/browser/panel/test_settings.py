from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, choose, fill, press
from tests.support.steps import add, hit


def test_options_change_play_and_a_change_of_ruleset_asks_first_and_keeps_the_old_state(
    service, birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(3, who="Aldric"))
    screen = visit()
    screen.expect_chips("Aldric", "Minor")
    settings = screen.tab("Settings")
    fill(settings, {"Share of hit points below which a wound is light": 0.75})
    choose(settings, "When a light wound staggers", "every_blow")
    settings.get_by_label("A natural 20").check()
    press(settings, "Save options")
    screen.tab("Creatures")
    screen.expect_chips("Aldric", "Light")
    assert service.connect("world").world["options"] == birthright.welcome["world"]["options"] | {
        "light_below": 0.75,
        "light_trauma": "every_blow",
        "natural_saves": True,
    }

    birthright.command(hit(7, who="Aldric"))
    screen.tab("Settings")
    press(settings, "Change to Novus…")
    expect(settings.get_by_role("alert")).to_contain_text("do not carry over")
    assert birthright.catch_up().world["ruleset"] == "birthright"
    press(settings, "Play Novus")
    expect(settings.get_by_role("group", name="Novus options")).to_be_visible()
    expect(screen.tab("Creatures").get_by_text("No creatures yet")).to_be_visible()

    press(screen.tab("Settings"), "Change to Birthright…")
    press(settings, "Play Birthright")
    screen.tab("Creatures")
    screen.expect_pools("Aldric", hp="0/8", wp="12/14")


def test_only_settings_that_do_something_are_offered_and_they_follow_the_world(birthright, visit):
    birthright.command({"do": "settings", "approval": "all"})
    screen = visit()
    settings = screen.tab("Settings")
    offered = settings.locator(".choice-line strong")
    rolls = ["Bleedout rolls everything", "Players roll their own saves"]
    death, pause = "A player character’s death", "Pause all automation"
    injuries = "Blows can leave lasting injuries"
    expect(offered).to_have_text([*rolls, death, "Nothing", pause, injuries])
    expect(settings.get_by_role("radio", name=death)).to_be_checked()
    birthright.command({"do": "ruleset", "ruleset": "novus"})
    birthright.command({"do": "clock", "time": 0})
    expect(offered).to_have_text(
        [death, "Every change", "Nothing", pause, "Share the odds", injuries]
    )

    settings.get_by_label("Share the odds").click()
    expect(screen.latest).to_contain_text("Players now see their own odds")
    assert birthright.catch_up().world["settings"]["share_odds"] is True
    birthright.command(
        {"do": "settings", "share_odds": False, "approval": "none", "options": {"death_margin": 10}}
    )
    expect(settings.get_by_label("Share the odds")).not_to_be_checked()
    expect(settings.get_by_role("radio", name="Nothing")).to_be_checked()
    expect(settings.get_by_label("Margin of death", exact=True)).to_have_value("10")
