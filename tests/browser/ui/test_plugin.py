"""Foundry's screens with a ruleset that they know only from its manifest."""

from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    button,
    cards,
    painted,
    pairing_window,
    palette,
    panel,
)
from tests.support.service import bleedout


def test_a_plug_in_is_paired_and_shown_in_the_hud_in_chat_and_to_its_player(
    foundry, new_service, with_grit, tmp_path
):
    service = new_service(**with_grit).start()
    bleedout("install-module", "--foundry-data", tmp_path, **with_grit)
    world = foundry(module=tmp_path / "Data" / "modules" / "bleedout")
    gm = world.join_gm()
    aldric = gm.add("Aldric", owner="Anna", fort=ALWAYS_FAILS)
    anna, window = world.join("Anna"), pairing_window(gm)
    window.get_by_label("Pairing string").fill(service.pairing)
    window.get_by_role("radio", name="three strikes kill").check()
    button(window, "Pair").click()
    expect(window).to_contain_text("This world plays Grit.")
    button(window, "Done").click()

    hud = palette(gm, aldric)
    for count in (1, 2):
        hud.get_by_label("Amount").fill("8")
        button(hud, "Damage").click()
        expect(cards(anna)).to_have_count(count)
        painted(gm)

    expect(cards(anna)).to_have_text(["Aldric Fading Aldric takes 8 damage."] * 2)
    expect(anna.page.locator(".bleedout-character")).to_have_text(
        "Aldric HP 0 / 8 Fading Strikes: 1"
    )
    button(hud, "Bind…").click()
    expect(panel(gm).get_by_label("Medic").first).to_be_visible()
