import re

from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, HOSTILE, Screen, fill, press
from tests.support.steps import add, hit


def test_a_link_leaves_no_token_in_the_address_bar_and_a_reload_keeps_world_and_theme(
    service, birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit(color_scheme="light")
    assert screen.page.url == service.address
    press(screen.page, "Switch between light and dark")
    screen.page.reload()
    screen.expect_pools("Aldric", hp="7/8")
    expect(screen.page.locator("bleedout-panel")).to_have_css("color-scheme", "dark")


def test_without_a_link_it_asks_for_the_pairing_string(service, birthright, new_page):
    page = new_page()
    page.goto(service.address)
    for text, trouble in [
        ("my password", "That is not a pairing string"),
        (f"{service.address}#token=stale", "does not accept this token"),
    ]:
        fill(page, {"Pairing string": text})
        press(page, "Connect")
        expect(page.get_by_role("alert")).to_contain_text(trouble)

    fill(page, {"Pairing string": f"  {service.pairing} "})
    press(page, "Connect")
    page.get_by_role("button", name="world Birthright").click()
    expect(page.get_by_role("heading", name="No creatures yet")).to_be_visible()


def test_a_link_makes_no_world_but_the_form_does_and_it_is_listed_afterwards(service, new_page):
    page = new_page()
    page.goto(f"{service.pairing}&world=misspelt")
    expect(page.get_by_role("alert")).to_contain_text("no world by the name in that link")
    expect(page.get_by_text("None yet.")).to_be_visible()

    fill(page, {"World name": HOSTILE})
    page.get_by_role("radio", name="Novus").check()
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Bleedout {HOSTILE} · Novus")
    press(page, "Worlds")
    expect(page.locator(".worlds li")).to_have_text([f"{HOSTILE} Novus"])


def test_a_new_world_takes_a_preset_and_the_answer_on_ordinary_foes(service, new_page):
    page = new_page()
    page.goto(service.pairing)
    expect(page.get_by_role("radio", name="Birthright")).to_be_checked()
    expect(page.get_by_role("radio", name="As written Very deadly")).to_be_checked()
    fill(page, {"World name": "Inn"})
    page.get_by_role("radio", name=re.compile("^Third")).check()
    page.get_by_role("radio", name="3.5").check()
    page.get_by_label("Ordinary foes simply die").check()
    press(page, "Create")

    expect(page.get_by_role("heading", level=1)).to_have_text("Bleedout Inn · Third")
    options = service.connect(page.evaluate("history.state.world")).world["options"]
    assert (options["death_at"], options["minions"]) == (10, True)


def test_an_outage_is_named_and_loses_no_typing_and_the_list_of_worlds_can_be_retried(
    service, birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    service.kill()
    expect(screen.waiting).to_contain_text("The service is not answering")
    expect(screen.page).to_have_title("Not connected · world · Bleedout")
    amount = screen.page.get_by_label("Amount for Aldric")
    amount.fill("2")
    amount.press("Enter")
    expect(screen.trouble).to_contain_text("Nothing was changed")

    service.start()
    expect(screen.waiting).not_to_contain_text("not answering")
    expect(screen.trouble).to_be_hidden()
    expect(screen.page).to_have_title("world · Bleedout")
    screen.expect_pools("Aldric", hp="7/8")
    amount.press("Enter")
    screen.expect_pools("Aldric", hp="5/8")

    page = screen.page
    service.kill()
    press(page, "Worlds")
    expect(page.get_by_role("alert")).to_contain_text("The service is not answering")
    service.start()
    press(page, "Try again")
    expect(page.get_by_role("heading", name="Open a world")).to_be_visible()


def test_a_real_table_adds_creatures_passes_time_and_removes_them(novus, visit):
    screen = visit()
    page = screen.page
    for values in [{"How many": 2}, {}, {"Name": "Mira", "Player character": True}]:
        press(page, "Add")
        form = page.get_by_role("form", name="Add creatures")
        fill(form, {"Name": "Orc", "Maximum hit points": 40} | values)
        press(form, "Add creatures")
        expect(form).to_be_hidden()
    expect(screen.names).to_have_text(["Mira", "Orc", "Orc 1", "Orc 2"])
    important = {
        each["name"]: each["sheet"]["important"] for each in novus.catch_up().details.values()
    }
    assert important == {"Mira": True, "Orc": False, "Orc 1": False, "Orc 2": False}

    screen.take("Mira", "Damage", {"Bleeding a round": 2})
    press(page, "Next round")
    screen.expect_pools("Mira", hp="38/40")
    press(page, "Time")
    press(page, "Pass time")
    screen.expect_pools("Mira", hp="14/40")  # A minute is 12 rounds.

    press(screen.open("Orc 1", "Sheet"), "Remove")
    expect(screen.row("Orc 1")).to_be_hidden()
    press(screen.latest, "Undo")
    expect(screen.row("Orc 1")).to_be_visible()


def test_back_and_forward_move_between_tabs_and_the_list_of_worlds(service, birthright, new_page):
    page = new_page()
    page.goto(service.pairing)
    page.get_by_role("button", name="world Birthright").click()
    Screen(page).tab("Settings")
    page.reload()
    on_show = page.get_by_role("tab", selected=True)
    expect(on_show).to_have_text("Settings")
    page.go_back()
    expect(on_show).to_have_text("Creatures")
    page.go_back()
    expect(page.get_by_role("heading", name="Open a world")).to_be_visible()
    page.go_forward()
    expect(on_show).to_have_text("Creatures")
    page.go_forward()
    expect(on_show).to_have_text("Settings")


def test_one_added_during_a_search_shows_and_is_undone_until_foundry_takes_over(
    service, birthright, visit
):
    screen = visit()
    fill(screen.page, {"Find by name": "goblin"})
    press(screen.page, "Add")
    fill(screen.page, {"Name": "Ogre", "Maximum hit points": 40})
    press(screen.page, "Add creatures")
    expect(screen.names).to_have_text(["Ogre"])
    expect(screen.latest).to_contain_text("Ogre is added.")
    press(screen.latest, "Undo")
    expect(screen.latest).to_contain_text("Undone for Ogre: Add.")
    titles = screen.tab("History").locator(".what")
    expect(titles).to_contain_text(["Undo: Add Ogre", "Add Ogre"])

    screen.tab("Creatures")
    expect(screen.page.get_by_role("button", name="Next round")).to_be_visible()
    service.connect("world", role="table").command({"do": "clock", "time": 0})
    expect(screen.page.get_by_text("Deal damage to a token")).to_be_visible()
    expect(screen.page.get_by_role("button", name="Next round")).to_be_hidden()
