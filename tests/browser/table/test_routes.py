"""One blow gives one result, whichever way it is dealt.

The screens send what a macro does, so each game system's own tests try only the other routes.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import Screen
from tests.browser.systems.worlds import ALWAYS_SAVES
from tests.browser.table.support import SET_STATUS, has_hp, send, shows
from tests.browser.ui.evening import api, palette
from tests.standin.foundry import eventually

SAVES_ASKED = """() => game.messages.filter(({content}) => content.endsWith("Concentration"))
    .map(({speaker, content}) => `${speaker.alias}: ${content}`).sort()"""


def deal_by_every_route(table, creatures, amount):
    gm, anna = table.gm, table.anna
    gm.damage(creatures["button"], amount)
    anna.type_on_bar(creatures["bar"], f"-{amount}")
    send(gm, creatures["macro"], do="damage", amount=amount)
    send(anna, creatures["player's macro"], do="damage", amount=amount)
    palette(gm, creatures["HUD"]).get_by_label("Amount").fill(str(amount))
    gm.page.keyboard.press("Enter")
    api(gm, "open")
    for route, screen in (("panel", Screen(gm.page)), ("page", table.page)):
        screen.page.get_by_role("searchbox").fill(route)
        screen.deal(route, amount)
    table.settle()

    table.service.kill()
    shows(gm, "offline")
    anna.damage(creatures["queued button"], amount)
    send(gm, creatures["queued macro"], do="damage", amount=amount)
    table.service.start()
    table.settle()


@pytest.fixture
def cast(open_table):
    """Opens a table with one of Anna's characters for each route, named after it."""
    routes = ["HUD", "button", "bar", "macro", "player's macro", "panel", "page"]

    def start(system, statuses, **sheet):
        table = open_table(system)
        table.anna = table.world.join("Anna")
        creatures = {
            route: table.gm.add(route, owner="Anna", fort=ALWAYS_SAVES, **sheet)
            for route in [*routes, "queued button", "queued macro"]
        }
        for who in creatures.values():
            for status in statuses:
                table.gm.run(SET_STATUS, [who, status])
        table.settle()
        table.page = Screen(table.gm.context.new_page())
        table.page.page.goto(f"{table.service.pairing}&world={table.world.world}")
        expect(table.page.page.get_by_role("tablist")).to_be_visible()
        return table, creatures

    return start


def test_a_blow_on_a_sleeper_goes_to_its_wound_points(cast):
    table, creatures = cast("pf1", ["sleep"])

    deal_by_every_route(table, creatures, 6)

    views = {route: table.view(who, "hp", "wp") for route, who in creatures.items()}
    assert views == dict.fromkeys(creatures, (8, 8))
    assert len({str(table.view(who, "conditions")) for who in creatures.values()}) == 1
    for who in creatures.values():
        has_hp(table.anna, who, 8)


def test_a_blow_asks_for_one_concentration_save_against_its_whole_amount(cast):
    table, creatures = cast("dnd5e", ["concentrating"], hp=20, con=30)

    deal_by_every_route(table, creatures, 24)

    expected = sorted(f"{route}: DC 12 Concentration" for route in creatures)
    eventually(lambda: table.gm.run(SAVES_ASKED), expected)
    table.gm.damage(creatures["button"], 1)
    table.undo_last()
    table.settle()
    assert table.gm.run(SAVES_ASKED) == sorted([*expected, "button: DC 10 Concentration"])


def test_a_queued_blow_is_judged_by_its_own_moment(table, service):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    table.settle()
    service.kill()

    gm.damage(aldric, 2)
    gm.run(SET_STATUS, [aldric, "sleeping"])
    gm.damage(aldric, 3)
    service.start()

    table.holds(aldric, hp=6, wp=11)


def test_a_blow_lowers_the_bar_by_every_route_while_paused_or_awaiting_approval(table):
    gm = table.gm
    button, macro = (gm.add(name, owner="Anna") for name in ("Button", "Macro"))
    doomed = gm.add("Doomed", owner="Anna", fort=-20)
    table.settle()
    table.rule("settings", approval="deaths")
    send(gm, doomed, do="damage", amount=100)
    has_hp(gm, doomed, 0)
    assert table.panel.details[doomed]["prompt"]["kind"] == "death"

    table.rule("settings", paused=True)
    table.settle()
    gm.damage(button, 10)
    send(gm, macro, do="damage", amount=10)
    table.settle()

    assert [(gm.hp(who), gm.icons(who)) for who in (button, macro)] == [(0, [])] * 2


def test_a_total_typed_over_a_sheet_that_stops_at_zero_is_the_new_total(open_table):
    table = open_table(ruleset="novus")
    aldric = table.gm.add("Aldric", owner="Anna")
    table.gm.damage(aldric, 18)
    table.settle()
    table.gm.type_on_bar(aldric, "+2")
    table.holds(aldric, hp=8 - 18 + 2)
    has_hp(table.gm, aldric, 0)

    table.gm.edit_sheet(aldric, hp=5)

    table.holds(aldric, hp=5)
