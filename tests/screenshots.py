"""Remakes the manual's screenshots, from the service, the demo and the stand-in Foundry."""

import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bleedout_bridge import BUILT
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.panel.screen import Screen
from tests.browser.ui.evening import (
    NAME_ALWAYS_SHOWN,
    api,
    button,
    cards,
    choose_as_written,
    pairing_window,
    panel,
)
from tests.standin.foundry import Foundry
from tests.support.service import Service

IMAGES = Path(__file__).parent.parent / "docs" / "images"
MAP = """#board {
  background:
    linear-gradient(#ffffff10 1px, transparent 1px) 0 0 / 72px 72px,
    linear-gradient(90deg, #ffffff10 1px, transparent 1px) 0 0 / 72px 72px,
    linear-gradient(160deg, transparent 38%, #4b402f88 44% 56%, transparent 62%),
    radial-gradient(at 35% 40%, #2b3a2a, #11170f);
}"""


def shoot_a_first_run(browser, scratch, images):
    # With a home of its own, the page shows no folder or setting of this computer.
    home = dict.fromkeys(("HOME", "LOCALAPPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(scratch))
    with closing(Service(scratch / "first-run", **home).start()) as service:
        size = {"width": 860, "height": 610}
        page = browser.new_page(viewport=size, color_scheme="dark", device_scale_factor=1.5)
        page.goto(service.pairing)
        page.get_by_label("Foundry’s User Data Path").fill("D:/Foundry")
        page.screenshot(path=images / "first-run.png", full_page=True)
        page.close()


def shoot_the_demo(browser, scratch, images):
    with closing(Service(scratch / "demo").launch(["demo", "--no-browser"])) as demo:
        size = {"width": 860, "height": 610}
        page = browser.new_page(viewport=size, color_scheme="dark", device_scale_factor=1.5)
        page.goto(demo.pairing)
        expect(page.locator(".odds b")).to_contain_text(["%"] * 3)
        page.screenshot(path=images / "panel.png")
        screen = Screen(page)
        expect(screen.open("Aldric", "Odds")).to_contain_text("Helped by Brother Osric")
        screen.row("Aldric").screenshot(path=images / "odds.png")
        demo.stop()


def shoot_the_table(browser, scratch, images):
    world = Foundry(browser, BUILT / "module", "dnd5e", 14)
    with closing(world), closing(Service(scratch / "table").start()) as service:
        gm = world.join_gm()
        gm.set_setting("dnd5e.bloodied", "none")
        aldric = gm.add("Aldric", owner="Anna", hp=16, fort=5)
        party = [gm.add(name, owner="Anna", hp=18, heal=7) for name in ("Mira", "Osric")]
        goblin = gm.make_actor("Goblin", hp=5, str=10, con=10)
        goblins = [gm.place(goblin, displayName=NAME_ALWAYS_SHOWN) for _ in range(3)]

        window = pairing_window(gm)
        field = window.get_by_label("Pairing string")
        field.fill(service.pairing)
        expect(window.get_by_role("radio").first).to_be_checked()
        # Set without an input event, so that the window does not try the made-up string.
        field.evaluate("(input) => input.value = 'http://127.0.0.1:30330/#token=0123456789abcdef'")
        window.screenshot(path=images / "pairing.png")
        field.fill(service.pairing)
        choose_as_written(gm)
        button(window, "Pair").click()
        button(window, "Done").click()

        gm.start_combat(aldric, *party, *goblins)
        gm.damage(goblins[:2], 8)
        expect(cards(gm)).to_have_count(1)
        api(gm, "run", {"do": "damage", "who": party[0], "amount": 11})
        expect(cards(gm)).to_have_count(2)
        api(gm, "run", {"do": "damage", "who": aldric, "amount": 24, "dice": [9]})
        expect(cards(gm)).to_have_count(3)
        gm.page.keyboard.press("b")
        expect(panel(gm).locator(".odds b")).to_contain_text("%")
        place = "{ left: 290, top: 250, width: 820, height: 560 }"
        gm.run(f"void foundry.applications.instances.get('bleedout-panel').setPosition({place})")
        gm.page.screenshot(path=images / "table.png", style=MAP)


def shoot(browser, images):
    with tempfile.TemporaryDirectory() as scratch:
        shoot_a_first_run(browser, Path(scratch), images)
        shoot_the_demo(browser, Path(scratch), images)
        shoot_the_table(browser, Path(scratch), images)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        shoot(playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS), IMAGES)
