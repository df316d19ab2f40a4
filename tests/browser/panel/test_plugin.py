"""The panel and the page with a ruleset that they know only from its manifest."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import HOSTILE, Screen, fill, press
from tests.support.plugin import on_path
from tests.support.steps import add, do, hit


@pytest.fixture(scope="module")
def site(with_grit, tmp_path_factory):
    """Has the manual's example, with markup in its words and an option of two types."""
    installed = with_grit["PYTHONPATH"].split(os.pathsep)[0]
    site = shutil.copytree(installed, tmp_path_factory.mktemp("altered") / "site")
    file = site / "bleedout_grit" / "words.json"
    words = json.loads(file.read_text(encoding="utf-8"))
    file.write_text(json.dumps(words | {"condition.fading": HOSTILE}), encoding="utf-8")
    rules = file.with_name("__init__.py")
    source = rules.read_text("utf-8").replace("import Annotated", "import Annotated, Literal")
    option = "    save_dc: Score = 11\n"
    mixed = '    death_at: Score | Literal["con"] = "con"\n'
    rules.write_text(source.replace(option, option + mixed), "utf-8")
    return site


@pytest.fixture
def service(new_service, site):
    return new_service(**on_path(site)).start()


def test_an_option_is_a_number_or_a_word_and_history_stays_worded_under_another_ruleset(
    service, visit
):
    gm = service.connect("world", ruleset="grit")
    screen = visit()
    settings = screen.tab("Settings")
    word = settings.get_by_role("combobox", name="Death at")
    number = settings.get_by_role("spinbutton", name="Death at")
    expect(word).to_have_value("con")
    expect(number).to_be_hidden()

    word.select_option("")
    number.fill("10")
    press(settings, "Save options")
    expect(screen.latest).to_contain_text("Death at: 10.")
    assert gm.catch_up().world["options"]["death_at"] == 10
    expect(number).to_have_value("10")

    word.select_option("con")
    press(settings, "Save options")
    expect(screen.latest).to_contain_text("Death at: Con.")
    assert gm.catch_up().world["options"]["death_at"] == "con"
    expect(number).to_be_hidden()

    gm.command(add("Ada", {"hp": 10}), hit(12, who="Ada"), do("start_turn", "Ada", dice=[1]))
    change = gm.command(do("ruleset", None, ruleset="novus"))
    expect(screen.tab("History")).to_contain_text("Ada fades, and takes a strike.")
    press(screen.entry(change), "Undo…")
    preview = screen.entry(change).locator(".preview")
    expect(preview).to_contain_text("Ruleset Novus → Grit")
    expect(preview).to_contain_text(f"Comes back at 0/10 HP, {HOSTILE}")


def test_a_plug_in_is_played_from_a_new_world_to_its_downtime(service, new_page):
    page = new_page()
    page.goto(service.pairing)
    fill(page, {"World name": "Pit"})
    page.get_by_role("radio", name="three strikes kill").check()
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bleedout Pit · Grit")
    screen = Screen(page)
    for values in [{"Name": "Ada"}, {"Name": "Bo", "Medic": 4}]:
        press(page, "Add")
        form = page.get_by_role("form", name="Add creatures")
        fill(form, values | {"Maximum hit points": 10, "Player character": True})
        press(form, "Add creatures")
        expect(form).to_be_hidden()

    screen.deal("Ada", 12)
    screen.expect_pools("Ada", hp="0/10")
    screen.expect_chips("Ada", HOSTILE)
    # She dies of three failed saves at even odds.
    expect(screen.row("Ada").locator(".odds b")).to_have_text("88%")
    press(screen.row("Ada"), HOSTILE)
    expect(screen.row("Ada").locator(".why")).to_contain_text("in death at three strikes")
    screen.deal("Ada", 1)
    expect(screen.row("Ada").locator(".note")).to_have_text("Strikes: 1")

    newest = screen.tab("History").locator(".history > li").first
    press(newest, "Undo…")
    expect(newest.locator("[data-field=strikes]")).to_have_text("Strikes 1 → 0")
    press(newest, "Confirm undo")
    triage = screen.tab("Triage")
    expect(triage.locator(".state")).to_have_text(HOSTILE)
    expect(triage.locator(".suggestion")).to_contain_text("Bo to Ada")

    screen.tab("Creatures")
    # Bo's bonus is filled in, and only with it does 11 reach DC 15.
    screen.take("Ada", "Bind", {"Real dice": 11})
    screen.expect_pools("Ada", hp="1/10")

    fill(screen.tab("Settings"), {"DC of the save to rally": 9})
    press(page, "Save options")
    expect(screen.latest).to_contain_text("DC of the save to rally: 9.")
    press(screen.tab("Downtime"), "Rest until all are well")
    expect(screen.report).to_contain_text("HP 1 → 10")


def test_a_world_whose_ruleset_is_missing_says_so(service, new_service, new_page):
    service.connect("world", ruleset="grit")
    service.stop()
    page = new_page()
    page.goto(new_service(data=service.data).start().pairing)
    page.get_by_role("button", name="world Its ruleset, “grit”, is not installed").click()
    expect(page.get_by_role("status")).to_contain_text("ruleset 'grit' is not installed")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bleedout")
