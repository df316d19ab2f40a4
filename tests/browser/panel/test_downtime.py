from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, NOVUS_HERO, choose, fill, press
from tests.support.steps import add, hit

DAY = 86_400
# Passes every check whatever the die, so that no test hangs on luck.
MIRACLE_WORKER = {"hp": 20, "heal": 30}
# A minor wound at level 2 heals 4 a day at rest, 2 if active, and twice that with care.
HERO = {"hp": 40, "level": 2}


def stable_at(who, **pools):
    return {"do": "override", "who": who, "set": {"hp": 0, **pools}, "fate": "stabilise"}


def test_everyone_rests_by_a_plan_that_every_screen_knows(birthright, visit):
    party = ["Aldric", "Bran", "Mira"]
    birthright.command(
        add(party, HERO, player=True), add("Osric", MIRACLE_WORKER, player=True), hit(20, who=party)
    )
    screen, second = visit(), visit()
    downtime = screen.tab("Downtime")
    expect(screen.row("Aldric")).to_contain_text("Well in about 5 days")
    expect(downtime.get_by_label("Lethal roll of")).to_have_count(0)
    choose(downtime, "Activity of Aldric", "active")
    choose(downtime, "Activity of Bran", "left_out")
    choose(downtime, "Carer for Mira", "Osric")
    second.tab("Downtime")
    expect(second.page.get_by_label("Carer for Mira")).to_have_value("Osric")
    screen.page.reload()
    for each in (screen, second):
        expect(each.row("Aldric")).to_contain_text("Well in about 10 days")
        expect(each.row("Bran")).to_contain_text("Left out")
        expect(each.row("Mira")).to_contain_text("Well in about 3 days")

    fill(downtime, {"Days": 2})
    press(downtime, "Rest")
    expect(screen.report).to_be_visible()
    screen.page.reload()
    for each in (screen, second):
        expect(each.report.locator(".differences")).to_have_text(["HP 20 → 24", "HP 20 → 36"])
        each.expect_pools("Bran", hp="20/40")
    daily_roll = screen.report.get_by_text("Day 2: good care doubles")
    expect(daily_roll).to_be_hidden()
    screen.report.locator("summary").last.click()
    expect(daily_roll).to_be_visible()

    press(second.report, "Undo")
    screen.expect_pools("Aldric", hp="20/40")
    expect(screen.report).to_be_hidden()


def test_until_all_are_well_follows_the_dice_rolls_for_players_and_waits_for_a_pause(
    birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), stable_at("Aldric", wp=8))
    screen = visit()
    downtime = screen.tab("Downtime")
    choose(downtime, "Activity of Aldric", "rest")
    press(downtime, "Rest until all are well")
    expect(screen.report).to_contain_text("Moderate → Unhurt")
    view = birthright.catch_up().creatures["Aldric"]
    assert (view["hp"], view["wp"]) == (8, 14)
    # Six saves must pass, and the hit points are back by day 4, so the last save ends the rest.
    events = birthright.history(limit=1)[0]["events"]
    days = [event["facts"]["day"] for event in events if event["kind"] == "wp_mended"]
    assert len(days) == 6
    expect(screen.report).to_contain_text(f"Downtime: {days[-1]} days.")

    birthright.command(add("Bran", HERO, player=True), hit(20, who="Bran"))
    expect(downtime).to_contain_text("Well in about")
    expect(downtime).not_to_contain_text("own saves")
    birthright.command({"do": "settings", "rolls": "players"})
    expect(downtime).to_contain_text("the players’ own saves included")
    birthright.command({"do": "settings", "paused": True})
    expect(downtime).to_contain_text("Nobody can rest while automation is paused")
    for name in ["Rest", "Rest until all are well"]:
        expect(downtime.get_by_role("button", name=name, exact=True)).to_be_disabled()


def test_a_rest_that_mends_no_wound_says_why_and_a_deadly_roll_is_a_choice(birthright, visit):
    birthright.command(
        add(["Aldric", "Mira"], ALDRIC | {"fort": 0}),
        stable_at("Aldric", wp=3),
        # At DC 22 no die passes, and any up to 12 leaves her dying.
        stable_at("Mira", wp=0, lethal=12),
    )
    screen = visit()
    downtime = screen.tab("Downtime")
    expect(downtime.get_by_label("Lethal roll of")).to_have_count(1)
    choose(downtime, "Activity of Aldric", "rest")
    press(downtime, "Rest")
    for reason in ["a serious wound needs complete rest", "likelier to kill (60%) than to help"]:
        expect(screen.report.locator(".caution", has_text=reason)).to_be_visible()

    choose(downtime, "Lethal roll of Mira", "skip")
    press(downtime, "Rest")
    expect(screen.report.locator(".caution", has_text="skips the daily roll")).to_be_visible()

    screen.tab("Creatures")
    press(screen.open("Aldric"), "Rest…")
    expect(screen.page.get_by_label("Against lethal damage")).to_have_count(0)
    screen.take("Mira", "Rest")
    expect(screen.latest).to_contain_text("likelier to kill")

    choose(screen.tab("Downtime"), "Lethal roll of Mira", "roll")
    press(downtime, "Rest")
    expect(screen.report).to_contain_text("against 22: failed")


def test_whoever_is_bleeding_is_sent_to_triage_instead(novus, visit):
    novus.command(add("Mira", NOVUS_HERO), hit(5, who="Mira", bleed=1))
    screen = visit()
    downtime = screen.tab("Downtime")
    expect(screen.row("Mira")).to_contain_text("Cannot rest while in danger")
    expect(downtime.get_by_role("button", name="Rest", exact=True)).to_be_disabled()
    press(downtime, "Go to triage")
    expect(screen.page.get_by_role("tab", name="Triage", selected=True)).to_be_visible()


def test_a_long_jump_in_time_is_offered_as_downtime(service, novus, visit):
    table = service.connect("world", role="table")
    table.command({"do": "clock", "time": 0})
    table.command(add("Mira", NOVUS_HERO | {"hp": 60}), hit(50, who="Mira"))
    table.command({"do": "clock", "time": 2 * DAY})
    screen = visit()
    press(screen.waiting, "Plan downtime")
    expect(screen.page.get_by_label("Days")).to_have_value("2")
    press(screen.page, "Rest")
    screen.expect_pools("Mira", hp="46/60")  # Six spells of 8 hours, at 5 + 1 each.
    expect(screen.waiting).not_to_contain_text("jumped")
