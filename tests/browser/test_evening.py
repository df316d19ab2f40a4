"""A whole evening, as a new GM plays it from the manual, with a count of what it costs them."""

import pytest
from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    NAME_ALWAYS_SHOWN,
    button,
    cards,
    choose_as_written,
    indicator,
    painted,
    pairing_window,
    panel,
    state,
    tray,
)
from tests.standin.foundry import eventually

DAY = 86_400
RUN = "Run until something changes"

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]


class Game:
    """Four characters and twelve goblins. Only clicks on Bleedout's own screens are counted."""

    def __init__(self, world, service, party, goblin):
        self.world, self.service, self.clicks = world, service, 0
        self.gm, self.anna = world.join_gm(), world.join("Anna")
        self.party = [self.gm.add(name, owner="Anna", **sheet) for name, sheet in party.items()]
        kind = self.gm.make_actor("Goblin", **goblin)
        self.goblins = [self.gm.place(kind, displayName=NAME_ALWAYS_SHOWN) for _ in range(12)]

    def click(self, within, name):
        self.clicks += 1
        button(within, name).click()

    def hit(self, seat, who, amount):
        """At a person's pace: blows in quicker succession would count as one action."""
        seat.page.wait_for_timeout(400)
        seat.damage(who, amount)

    def pair(self, ruleset):
        window = pairing_window(self.gm)
        window.get_by_label("Pairing string").fill(self.service.pairing)
        choose_as_written(self.gm, ruleset)
        self.clicks += 1
        self.click(window, "Pair")
        self.click(window, "Done")
        expect(indicator(self.gm)).to_have_attribute("data-state", "online")

    def shows(self, who, *icons):
        for seat in (self.gm, self.anna):
            eventually(lambda seat=seat: seat.icons(who), sorted(icons))

    def switch_off_and_on(self, meanwhile):
        self.service.kill()
        expect(state(self.gm)).to_contain_text("offline")
        meanwhile()
        expect(state(self.gm)).to_contain_text("1 hit waits")
        self.service.start()
        expect(state(self.gm)).to_have_text("Bleedout")

    def rest_three_weeks(self, carer=None):
        start = self.gm.world_time()
        panel(self.gm).get_by_role("tab", name="Downtime").click()
        self.clicks += 1
        if carer:
            panel(self.gm).get_by_label("Carer for Aldric").select_option(carer)
            self.clicks += 1
        panel(self.gm).get_by_label("Days", exact=True).fill("21")
        self.click(panel(self.gm), "Rest")
        eventually(self.anna.world_time, start + 21 * DAY)

    def has_cost(self, clicks, cards_posted):
        expect(cards(self.anna)).to_have_count(cards_posted)
        expect(tray(self.gm)).to_have_count(0)
        assert (self.clicks, self.gm.notifications()) == (clicks, [])


def test_an_evening_of_birthright(foundry, service):
    hero = {"hp": 20, "fort": ALWAYS_PASSES}
    party = {
        "Aldric": hero | {"hp": 8, "fort": ALWAYS_FAILS},
        "Mira": hero | {"hp": 8},
        "Osric": hero | {"heal": ALWAYS_PASSES},
        "Tamsin": hero,
    }
    game = Game(foundry("dnd5e", 14), service, party, goblin={"hp": 5, "fort": ALWAYS_PASSES})
    gm, anna, (aldric, mira, osric, tamsin), goblins = game.gm, game.anna, game.party, game.goblins
    gm.set_setting("dnd5e.bloodied", "none")
    game.pair("Birthright")
    gm.start_combat(*game.party, *goblins)

    game.hit(gm, goblins[:8], 9)
    game.shows(goblins[7], "Moderate wound", "Stunned")
    expect(cards(anna)).to_have_count(1)
    assert [anna.hp(goblin) for goblin in goblins] == [0] * 8 + [5] * 4

    # Meant for a goblin, and noticed three actions later.
    game.hit(gm, tamsin, 15)
    expect(cards(gm)).to_have_count(2)
    gm.next_turn()
    game.hit(anna, tamsin, 2)
    game.hit(gm, goblins[8], 6)
    game.hit(anna, mira, 16)
    game.shows(mira, "Bleeding", "Serious wound", "Stunned")
    game.click(cards(gm).nth(1), "Undo")
    game.shows(tamsin, "Minor wound")
    assert anna.hp(tamsin) == 18

    game.switch_off_and_on(meanwhile=lambda: game.hit(anna, aldric, 23))
    game.shows(aldric, "Critical wound", "Dying", "Helpless", "Prone", "Unconscious")
    for _ in range(6):
        gm.next_round()
    expect(tray(gm)).to_contain_text("Aldric would die.")
    game.click(tray(gm), "Spare")
    game.shows(aldric, "Critical wound", "Helpless", "Prone", "Stable", "Unconscious")
    gm.end_combat()

    game.click(tray(gm), "Go to triage")
    panel(gm).get_by_label("Healer for Mira").select_option(osric)
    game.clicks += 1
    expect(panel(gm)).to_contain_text("In the care of Osric")
    game.click(panel(gm), RUN)
    game.shows(mira, "Serious wound", "Stable", "Staggered")

    game.rest_three_weeks(carer=osric)
    for who in game.party:
        game.shows(who)
    assert [anna.hp(who) for who in game.party] == [8, 8, 20, 20]
    expect(cards(anna).last.get_by_text("Aldric rests for 21 days")).to_be_visible()
    game.has_cost(clicks=11, cards_posted=8)


def test_an_evening_of_novus(foundry, service):
    hero = {"hp": 30, "con": 13, "con_bonus": 1, "first_aid": 0, "first_aid_ranks": 0}
    party = dict.fromkeys(["Aldric", "Mira"], hero)
    party |= {"Osric": hero | {"first_aid": 500, "first_aid_ranks": 4}, "Tamsin": hero}
    game = Game(foundry("worldbuilding", 13), service, party, goblin=hero | {"hp": 9})
    gm, anna, (aldric, _, _, tamsin), goblins = game.gm, game.anna, game.party, game.goblins
    game.pair("Novus")
    gm.start_combat(*game.party, *goblins)

    game.hit(gm, goblins[:8], 9)
    game.shows(goblins[7], "Dead")
    expect(cards(anna)).to_have_count(1)
    eventually(lambda: [gm.is_defeated(each) for each in goblins], [True] * 8 + [False] * 4)

    game.hit(gm, tamsin, 30)
    game.shows(tamsin, "Helpless")
    gm.next_turn()
    game.hit(anna, tamsin, 2)
    game.hit(gm, goblins[8], 6)
    painted(gm)
    game.click(gm.open_hud(aldric), "Bleedout")
    palette = gm.page.locator(".bleedout-palette")
    palette.get_by_label("Amount").fill("20")
    palette.get_by_label("Bleed", exact=True).fill("2")
    game.click(palette, "Damage")
    game.shows(aldric, "Bleeding")
    game.click(cards(gm).nth(1), "Undo")
    game.shows(tamsin)
    assert anna.hp(tamsin) == 28

    game.switch_off_and_on(meanwhile=lambda: game.hit(anna, aldric, 11))
    # Three of his turns end, each with 2 from the wound and 1 for dying.
    for _ in range(4):
        gm.next_round()
    eventually(lambda: anna.hp(aldric), -1 - 3 * 3)
    game.shows(aldric, "Bleeding", "Dying", "Helpless")
    gm.end_combat()

    game.click(tray(gm), "Go to triage")
    game.click(panel(gm), "Assign them")
    expect(panel(gm)).to_contain_text("Osric")
    game.click(panel(gm), RUN)
    game.shows(aldric, "Dying", "Helpless", "Unconscious")
    game.click(panel(gm), RUN)
    game.shows(aldric, "Helpless", "Stable", "Unconscious")
    assert anna.hp(aldric) == -10 - 3 - 1

    game.rest_three_weeks()
    game.shows(aldric)
    eventually(lambda: [anna.hp(who) for who in game.party], [30] * 4)
    game.has_cost(clicks=12, cards_posted=11)
