"""The page with no world open: the first run and the upkeep. Each button is double-clicked."""

import json

import pytest
from playwright.sync_api import expect

from bleedout_bridge import VERSION
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.access_token import AccessToken
from tests.browser.axe import serious_findings
from tests.browser.panel.screen import HOSTILE, fill
from tests.support.samples import place_with_damaged_worlds
from tests.support.service import Client
from tests.support.steps import add, hit, pools

HOLD_JOBS = """
import asyncio, os
from bleedout_bridge.server.upkeep import session
run_job = session.run_job
async def held(job, listener):
    listener("Held", 1, 2)
    while not os.path.exists({!r}):
        await asyncio.sleep(0.02)
    return await run_job(job, listener)
session.run_job = held
"""
"""Makes each job last until the file exists, as one on a large world would."""


@pytest.fixture
def service(new_service):
    """Each job takes a worker of its own."""
    return new_service(BLEEDOUT_READY_WORKERS="8").start()


def press_twice(page, name, told=None):
    page.get_by_role("button", name=name, exact=True).first.dblclick()
    if told:
        expect(page.get_by_role("status")).to_contain_text(told)


def test_a_first_run_ticks_itself_and_ends_with_quit(new_service, new_page, tmp_path):
    service = new_service(HOME=str(tmp_path), XDG_CONFIG_HOME="", XDG_DATA_HOME=str(tmp_path))
    service.start()
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{service.address}#ticket={AccessToken(DataFolder.at(service.data)).new_ticket()}")
    steps = page.locator("ol.checklist strong")
    expect(steps).to_have_text(["Install the module", "Connect Foundry", "Hit something"])
    assert page.url == service.address
    assert serious_findings(page) == []

    fill(page, {"Foundry’s User Data Path": tmp_path})
    press_twice(page, "Install the module", "has no Data folder")
    (tmp_path / "Data").mkdir()
    press_twice(page, "Install the module", "The module is installed")
    expect(steps.first).to_have_text("The module is installed")
    press_twice(page, "Copy the pairing string", "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == service.pairing

    table = service.connect(role="table")
    table.command({"do": "clock", "time": 0}, add())
    expect(steps.nth(1)).to_have_text("Foundry has connected")
    table.command(hit(1))
    manifest = tmp_path / "Data" / "modules" / "bleedout" / "module.json"
    manifest.write_text('{"version": "0.0.1"}')
    expect(page.get_by_text("Foundry has version 0.0.1 of the module")).to_be_visible()
    press_twice(page, "Update the module", "The module is installed")
    assert json.loads(manifest.read_bytes())["version"] == VERSION
    expect(page.get_by_role("heading", level=2).first).to_have_text("Open a world")

    switch = page.get_by_role("switch", name="Start when I log in")
    was_on = switch.is_checked()
    for now_on in (not was_on, was_on):
        switch.dblclick()
        expect(page.get_by_role("status")).to_contain_text("will start" if now_on else "will not")
        expect(switch).to_be_checked(checked=now_on)
    press_twice(page, "Check for problems", "The check is done")
    expect(page.locator(".findings .done")).to_have_count(5)
    press_twice(page, "Quit")
    press_twice(page, "Stop Bleedout")
    expect(page.get_by_role("heading", name="Bleedout has stopped")).to_be_visible()
    assert service.process.wait(60) == 0


def test_worlds_and_backups_are_managed_on_a_narrow_screen(service, birthright, new_page):
    birthright.command(add(), hit(3))
    page = new_page(viewport={"width": 340, "height": 640})
    page.goto(service.pairing)
    worlds, backups = page.locator(".worlds strong"), page.get_by_label("Backups").locator("small")

    press_twice(page, "Rename: world")
    fill(page, {"New name": HOSTILE})
    press_twice(page, "Save the name", "The world is renamed")
    expect(worlds).to_have_text([HOSTILE])
    with page.expect_download() as saved:
        press_twice(page, f"Export: {HOSTILE}")
    assert saved.value.suggested_filename == "img-src-x-onerror-alert-1.json"
    press_twice(page, f"Delete: {HOSTILE}")
    assert page.locator("main").evaluate("it => it.scrollWidth <= it.clientWidth")
    press_twice(page, "Delete this world", "The world is deleted")
    expect(worlds).to_have_count(0)
    expect(backups).to_contain_text(["Before a deletion", "Before a renaming"])

    press_twice(page, "Import a world")
    # Padded, so that it is sent in several parts.
    padded = saved.value.path().read_bytes() + b" " * 1_200_000
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": padded}
    page.get_by_label("An exported world").set_input_files(file)
    fill(page, {"Give it another id": "twin"})
    press_twice(page, "Import the file", "The world is imported")
    assert pools(service.connect("twin")) == (5, 14, 0)
    press_twice(page, "Back up now", "Every world is backed up")
    expect(backups).to_have_count(3)

    page.get_by_role("button", name="Restore:").last.dblclick()
    press_twice(page, "Restore this backup", "The backup is restored")
    expect(worlds).to_have_text(["world"])


def test_a_job_outlasts_its_tab_and_the_page_works_by_keyboard(new_service, new_page, tmp_path):
    gate = tmp_path / "gate"
    service = new_service(prelude=HOLD_JOBS.format(str(gate)), BLEEDOUT_READY_WORKERS="2").start()
    service.connect().command(add(), hit(3))
    page = new_page()
    page.goto(service.pairing)
    rename, status = page.get_by_role("button", name="Rename: "), page.get_by_role("status")

    rename.press("Enter")
    page.get_by_label("New name").press("Escape")
    expect(rename).to_be_focused()
    rename.press("Enter")
    page.get_by_label("New name").fill("Road")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("Renaming the world. Held")
    page.get_by_role("button", name="Back up now").press("Enter")
    expect(status).to_contain_text("Let this finish")

    page.reload()
    expect(status).to_contain_text("Bleedout is at work on its data")
    gate.touch()
    expect(page.locator(".worlds strong")).to_have_text(["Road"])
    expect(status).to_be_empty()

    AccessToken(DataFolder.at(service.data)).rotate()
    expect(page.get_by_label("Pairing string")).to_be_focused()


def test_the_app_goes_on_without_damaged_worlds_and_tells_namesakes_apart(new_service, new_page):
    service = new_service(BLEEDOUT_READY_WORKERS="2")
    place_with_damaged_worlds(service.data)
    service.launch(["app", "--no-browser", "--port", "0", "--data", str(service.data)])
    page = new_page(viewport={"width": 340, "height": 640})
    page.goto(service.pairing)
    expect(page.get_by_role("alert")).to_contain_text("in the world 'Old road'")
    press_twice(page, "Go on with the other worlds")
    press_twice(page, "Leave out the damaged worlds", "The other worlds are ready")
    worlds = page.locator(".worlds button")
    expect(worlds).to_have_count(1)

    title = worlds.locator("strong").inner_text()
    Client(
        service.socket_address, {"token": service.token, "world": "twin", "title": title}
    ).close()
    page.reload()
    expect(worlds).to_contain_text(["last played", "twin · not played yet"])
    press_twice(page, f"Delete: {title} (twin)")
    expect(page.locator(".inset")).to_contain_text(f"“{title} (twin)”")
