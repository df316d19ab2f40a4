"""The triage tab's plan, and a healer who is shared or stunned."""

from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, NOVUS_HERO, press
from tests.support.steps import add, hit

CRITICAL = ALDRIC | {"fort": 3, "current_hp": -15}
SERIOUS = ALDRIC | {"fort": 3, "current_hp": -9}


def healer(heal):
    return {"hp": 20, "heal": heal}


def test_a_plan_in_which_a_healer_moves_on(birthright, visit):
    birthright.command(add("Ann", CRITICAL, player=True), add("Cy", SERIOUS, player=True))
    birthright.command(add("Bob", CRITICAL | {"fort": 4}, player=True))
    birthright.command(add("Osric", healer(12)), add("Tam", healer(6)))
    birthright.command({"do": "settings", "rolls": "players"})
    screen = visit()
    triage = screen.tab("Triage")
    suggestion = triage.locator(".suggestion")
    expect(suggestion).to_contain_text("Osric to Ann, then Cy; Tam to Bob. About 2.0 of 3 live.")
    expect(triage).to_contain_text("Triage rolls for players too")
    triage.get_by_role("button", name="Assign them").dblclick()
    expect(suggestion).to_contain_text("Your healers are where they save the most.")
    expect(screen.row("Cy")).to_contain_text("Waiting for Osric")
    chosen = screen.row("Cy").locator("option:checked")
    expect(chosen).to_have_text("Osric +12, as well")
    steps = [entry["steps"] for entry in birthright.history()]
    assert steps.count(["assign"]) == 1

    screen.row("Cy").get_by_role("combobox").select_option(label="Tam +6, as well")
    expect(screen.row("Cy")).to_contain_text("Waiting for Tam")
    expect(screen.row("Bob")).to_contain_text("In the care of Tam")

    figure = screen.row("Ann").locator(".odds b")
    expect(figure).to_have_text("88%")
    birthright.command(hit(21, who="Osric"))
    expect(screen.row("Ann")).to_contain_text("Osric cannot work for now")
    expect(figure).to_have_text("56%")

    birthright.command({"do": "settings", "paused": True})
    expect(triage).to_contain_text("Triage cannot run while automation is paused.")
    expect(triage.get_by_role("button", name="Run until something changes")).to_be_disabled()


def test_a_novus_character_is_offered_his_own_first_aid(novus, visit):
    novus.command(add("Mira", NOVUS_HERO | {"first_aid": 14}, player=True), hit(39, who="Mira"))
    screen = visit()
    triage = screen.tab("Triage")
    # She is conscious for one more round, and the dice must make 11.
    expect(triage.get_by_role("option")).to_have_text(["No healer · 0%", "Mira (self) · 55%"])
    press(triage, "Assign them")
    expect(screen.row("Mira").locator(".odds b")).to_have_text("55%")


def test_a_figure_follows_the_healer_and_a_foe_is_named_but_not_sent(novus, visit):
    sheet = {"hp": 10, "first_aid": 14}
    novus.command({"do": "track", "who": "Actor.x", "name": "Stranger", "sheet": sheet})
    novus.command(add("Mira", NOVUS_HERO, player=True), hit(50, who="Mira"))
    screen = visit()
    triage = screen.tab("Triage")
    expect(triage.locator(".suggestion")).to_contain_text("Only Stranger could improve these odds.")
    triage.get_by_role("combobox").select_option("Actor.x")
    # Three tries that each fail 45 times in 100; then one, from a healer who bleeds to 0.
    expect(screen.row("Mira").locator(".odds b")).to_have_text("91%")
    novus.command(hit(9, who="Actor.x", bleed=1))
    expect(screen.row("Mira").locator(".odds b")).to_have_text("55%")


def test_a_healer_whom_an_undo_fells_is_not_shown_at_work(birthright, visit):
    sheet = {"hp": 8, "str": 14, "con": 14}
    birthright.command(
        add("Aldric", sheet | {"current_hp": -15}), add("Osric", sheet | {"heal": 9})
    )
    birthright.command({"do": "override", "who": "Osric", "fate": "kill"})
    revival = birthright.command({"do": "override", "who": "Osric", "fate": "revive"})
    birthright.command({"do": "assign", "who": "Aldric", "healer": "Osric"})
    screen = visit()
    screen.tab("Triage")
    row = screen.row("Aldric")
    expect(row).to_contain_text("In the care of Osric")
    birthright.ask(type="undo", seq=revival["seq"])
    expect(row).to_contain_text("Osric cannot work for now")
