import pytest

from scripts.browsers import firefox_path
from tests.browser.firefox import launch
from tests.standin.foundry import eventually

DISPLAY = "document.querySelector('.bleedout-character')?.innerText.replace(/\\s+/g, ' ')"


@pytest.fixture
def firefox(playwright, tmp_path_factory):
    program = firefox_path() or playwright.firefox.executable_path
    with launch(program, tmp_path_factory.mktemp("firefox")) as launched:
        yield launched


def test_a_players_hit_becomes_icons_and_a_card_in_firefox(firefox, foundry, service):
    world = foundry(browser=firefox)
    gm = world.join_gm()
    aldric = gm.add("Aldric", owner="Anna")
    anna = world.join("Anna")
    gm.pair(service)
    eventually(lambda: anna.run(DISPLAY), "Aldric HP 8 / 8 WP 14 / 14 Unhurt")
    assert "Firefox" in anna.run("navigator.userAgent")

    anna.damage(aldric, 10)

    icons = ["Bloodied", "Moderate wound", "Stunned"]
    for seat in (gm, anna):
        eventually(lambda seat=seat: seat.icons(aldric), icons)
    eventually(
        anna.cards,
        ["Aldric Moderate Stunned Aldric takes 10 damage. Aldric is stunned by the blow."],
    )
    eventually(
        lambda: anna.run(DISPLAY),
        "Aldric HP 0 / 8 WP 12 / 14 Moderate Stunned −4 Strength and Dexterity "
        "Stun ends in 1 round",
    )
    assert gm.notifications() == anna.notifications() == []
