from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    api,
    button,
    cards,
    indicator,
    pairing_window,
    palette,
    paste,
    tray,
)
from tests.standin.foundry import eventually

SURFACES = {"light": "rgb(255, 254, 252)", "dark": "rgb(28, 27, 32)"}


def test_every_screen_follows_the_theme_with_no_serious_finding(evening):
    table = evening()
    gm, anna = table.gm, table.anna
    mira, goblin = gm.add("Mira", owner="Anna", fort=ALWAYS_FAILS), table.goblin()
    gm.damage(goblin, 5)
    button(cards(gm), "Undo").click()
    gm.damage([gm.add("Ogre"), gm.add("Brannoc", owner="Anna", fort=ALWAYS_FAILS)], 16)
    gm.damage(mira, 50)
    expect(tray(gm)).to_contain_text("Mira would die.")
    api(gm, "run", {"do": "settings", "rolls": "players"})
    gm.damage(table.aldric, 16)
    expect(cards(anna).last).to_contain_text("Save to roll")

    palette(gm, goblin)
    for theme, surface in SURFACES.items():
        for seat in (gm, anna):
            seat.set_theme(theme)
        expect(tray(gm)).to_have_css("background-color", surface)
        assert serious_findings(gm.page, ".bleedout") == []
        assert serious_findings(anna.page, ".bleedout") == []

    api(gm, "open")
    for theme, surface in reversed(SURFACES.items()):
        gm.set_theme(theme)
        expect(gm.page.locator("bleedout-panel")).to_have_css("background-color", surface)


def test_the_pairing_window_has_no_serious_finding(foundry, service):
    gm = foundry().join_gm()
    pairing_window(gm).get_by_label("Pairing string").fill(service.pairing)
    expect(pairing_window(gm).get_by_role("radio").first).to_be_checked()
    paste(gm, "nonsense")
    expect(pairing_window(gm).get_by_role("alert")).to_be_visible()

    for theme in SURFACES:
        gm.set_theme(theme)
        assert serious_findings(gm.page, ".bleedout") == []


def test_a_gm_pairs_and_rules_on_a_death_by_keyboard_alone(foundry, service):
    gm = foundry("worldbuilding").join_gm()
    keyboard = gm.page.keyboard
    expect(pairing_window(gm).get_by_label("Pairing string")).to_be_focused()

    keyboard.insert_text(service.pairing)
    expect(pairing_window(gm).get_by_role("radio").first).to_be_checked()
    for key in ["Tab", "ArrowRight", "Enter"]:
        keyboard.press(key)
    expect(pairing_window(gm)).to_contain_text("This world plays Novus.")
    expect(button(pairing_window(gm), "Check this world")).to_be_focused()
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(pairing_window(gm)).to_have_count(0)

    aldric = gm.add("Aldric", owner="Anna", con=10)
    gm.type_on_bar(aldric, "-50")
    expect(tray(gm)).to_contain_text("Aldric would die.")
    indicator(gm).focus()
    keyboard.press("Tab")
    expect(button(tray(gm), "Confirm death")).to_be_focused()
    keyboard.press("Space")
    eventually(lambda: "dead" in gm.statuses(aldric), True)
