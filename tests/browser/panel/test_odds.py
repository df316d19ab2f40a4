import re

import msgpack
from playwright.sync_api import expect

from tests.browser.panel.screen import (
    ALDRIC,
    CLERIC,
    CRITICAL_BLOW,
    GOBLIN,
    NOVUS_HERO,
    NOVUS_MEDIC,
    press,
)
from tests.standin.foundry import eventually
from tests.support.steps import add, clock, combat, hit


class SlowOdds:
    """Sits between the page and the service, and can keep the odds back while the rest flows."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/ws", self._join)

    def _join(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(lambda frame: self._pass_on(socket, frame))

    def _pass_on(self, socket, frame):
        if self.held is not None and msgpack.unpackb(frame)["type"] == "odds":
            self.held.append(frame)
        else:
            socket.send(frame)

    def hold(self):
        self.held = []

    def release(self):
        frames, self.held = self.held, None
        for frame in frames:
            self.socket.send(frame)


def figure(row, choice):
    return row.get_by_role("row", name=choice).locator(".figure")


def test_the_odds_sit_beside_whoever_is_at_risk_and_compare_the_choices(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), add("Osric", CLERIC), add("Goblin", GOBLIN))
    birthright.command(CRITICAL_BLOW | {"who": "Aldric"}, hit(1, who="Goblin"))
    screen = visit()
    row = screen.row("Aldric")
    expect(screen.row("Goblin").locator(".odds")).to_be_empty()
    press(row, "8% survives")
    expect(figure(row, "Left alone")).to_have_text("8%")
    expect(figure(row, "Helped by Osric")).to_have_text("99%")
    # The round of casting: 70% to fail against 20, then 30% to fail against 12.
    expect(figure(row, "Cure critical wounds")).to_have_text("79%")
    chart = row.get_by_role("img", name="The chance of being alive")
    expect(chart.locator(".curve")).to_have_count(row.get_by_role("row").count())

    row.get_by_role("button", name="Assign", exact=True).dblclick()
    expect(row.locator(".odds b")).to_have_text("99%")
    assert [entry["steps"] for entry in birthright.history()][:2] == [
        ["assign"],
        ["damage"],
    ]


def test_a_spell_cast_from_the_odds_takes_its_round_first(birthright, visit):
    birthright.command(add("Aldric", ALDRIC | {"current_hp": -15}), add("Doomed", ALDRIC))
    birthright.command(hit(23, 1, 2, who="Doomed"))
    screen = visit()
    for name in ("Aldric", "Doomed"):
        drawer = screen.open(name, "Odds")
        press(drawer.get_by_role("row", name="Heal, cast now"), "Cast…")
        drawer.get_by_role("button", name="Cast", exact=True).dblclick()
        expect(screen.row(name).locator(".comparison")).to_be_hidden()
    birthright.catch_up()
    # Of Doomed's two rounds to live, Aldric's spell takes one, so the next comes too late.
    assert birthright.creatures["Doomed"]["conditions"] == ["dead"]
    assert birthright.creatures["Aldric"]["lethal"] == 0
    assert [entry["steps"] for entry in birthright.history()][:3] == [
        ["advance", "cure"],
        ["advance", "cure"],
        ["damage"],
    ]


def test_a_spell_cast_in_combat_takes_no_round_from_the_others(birthright, visit):
    birthright.command(add("Aldric", ALDRIC | {"current_hp": -15}), add("Doomed", ALDRIC))
    birthright.command(clock(0, combat(1, 0, "Aldric", "Doomed")), hit(23, 1, 2, who="Doomed"))
    drawer = visit().open("Aldric", "Odds")
    press(drawer.get_by_role("row", name="Heal, cast now"), "Cast…")
    drawer.get_by_role("button", name="Cast", exact=True).click()
    eventually(lambda: birthright.history()[0]["steps"], ["advance", "cure"])
    assert birthright.details["Doomed"]["status"]["deadline"]["rounds"] == 2


def test_a_novus_wound_is_certain_death_alone(novus, visit):
    novus.command(add("Mira", NOVUS_HERO), add("Osric", NOVUS_MEDIC), hit(1, who="Mira", bleed=1))
    row = visit().row("Mira")
    press(row, "0% survives")
    # Dozens of tries that each pass more often than not.
    expect(figure(row, "Helped by Osric")).to_contain_text(re.compile(r">99%|100%"))


def test_stale_odds_are_never_shown(birthright, visit, new_page):
    birthright.command(add("Aldric", ALDRIC), CRITICAL_BLOW | {"who": "Aldric"})
    page = new_page()
    odds = SlowOdds(page)
    row = visit(page).row("Aldric")
    press(row, "8% survives")
    expect(figure(row, "Left alone")).to_have_text("8%")

    odds.hold()
    birthright.command({"do": "tend", "who": "Aldric", "heal": 14})
    expect(row.locator(".odds b")).to_have_text("…")
    expect(figure(row, "Left alone")).to_have_text("…")
    expect(row.locator(".curve")).to_have_count(0)
    odds.release()
    expect(row.locator(".odds b")).to_have_text("99%")
