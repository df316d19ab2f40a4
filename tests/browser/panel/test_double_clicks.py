"""The second half of a double click, a double tap or a held key changes nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import (
    ALDRIC,
    CLERIC,
    CRITICAL_BLOW,
    GOBLIN,
    NOVUS_HERO,
    choose,
    fill,
    load_house_rules,
    press,
)
from tests.support.steps import add, hit

# Notes each request that changes the world, and the lines of the page's script that sent it.
WATCH_REQUESTS = r"""
window.changes = [];
const send = WebSocket.prototype.send;
const text = (bytes) => new TextDecoder("latin1").decode(bytes);
WebSocket.prototype.send = function (bytes) {
  const request = text(bytes);
  if (/type.(command|undo|redo|replace_roll|recast)/s.test(request) && !/preview/.test(request)) {
    const lines = [...new Error().stack.matchAll(/page\.js:(\d+)/g)].map(([, line]) => +line);
    const change = { lines, answered: false };
    changes.push(change);
    this.addEventListener("message", ({ data }) => {
      change.answered ||= /type.result/s.test(text(data));
    });
  }
  send.call(this, bytes);
};
"""
SENDS_A_CHANGE = re.compile(r"\bpanel\d*\.(send|revise)\(")


class DoubleClicker:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page

    def sent(self):
        return self.page.evaluate("changes.length")

    def settle(self):
        self.page.wait_for_function("() => changes.every(({ answered }) => answered)")
        expect(self.screen.latest).to_have_attribute("aria-busy", "false")

    def click(self, control):
        """The second click comes after the redraw, when it can do the most harm."""
        self.settle()
        before = self.sent()
        control.click()
        self.settle()
        assert self.sent() == before + 1
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        assert self.sent() == before + 1

    def press(self, within, *names):
        for name in names:
            self.click(within.get_by_role("button", name=name, exact=True).first)


def creature_tools(twice, screen):
    page = screen.page
    press(page, "Add")
    fill(page, {"Name": "Orc", "Maximum hit points": 8})
    twice.press(page, "Add creatures", "Next round")
    press(page, "Time")
    twice.press(page, "Pass time")
    for name in ["Damage Orc", "Heal Orc", "Damage Orc"]:
        fill(page, {"Amount for Orc": 2})
        twice.press(page, name)
    twice.press(screen.latest, "Make it a correction", "Undo", "Redo")

    drawer = screen.open("Orc")
    press(drawer, "Damage…")
    fill(drawer, {"Amount": 8})
    twice.press(drawer, "Damage", "Start turn", "End turn")
    screen.open("Orc", "Overrule")
    fill(drawer, {"Hit points": 5})
    twice.press(drawer, "Set pools", "Force on", "Release Helpless", "Force off", "Pause clocks")
    twice.press(drawer, "Resume clocks", "Kill", "Revive", "Force on")
    press(screen.row("Orc"), "Helpless")
    twice.press(screen.row("Orc").locator(".why"), "Release Helpless")
    screen.open("Orc", "Sheet")
    fill(drawer, {"Fortitude": 3})
    twice.press(drawer, "Save sheet", "Drop your correction of Fortitude")
    for mark in drawer.locator(".marks [aria-pressed]").all():
        twice.click(mark)
        twice.click(mark)
    twice.press(drawer, "Remove")


def history(twice, screen, client):
    client.command(add("Bran", ALDRIC))
    entry = screen.entry(client.command(hit(16, 12, who="Bran")))
    screen.tab("History")
    for opener, confirm in [("Undo…", "Confirm undo"), ("Redo…", "Confirm redo")]:
        press(entry, opener)
        twice.press(entry, confirm)
    press(entry, "Replace roll")
    fill(entry, {"Die faces": 13})
    twice.press(entry, "Use this roll", "Make it a correction", "Make it a blow")
    client.command({"do": "remove", "who": "Bran"})


def injuries(twice, screen, client):
    table = [{"name": name} for name in ("Limp", "Scar", "Stiff neck")]
    client.command({"do": "settings", "options": {"injuries": {"table": table}}})
    client.command(add("Bran", ALDRIC), hit(1, who="Bran"))
    screen.tab("Creatures")
    drawer = screen.open("Bran", "Injuries")
    press(drawer, "Add from the table")
    twice.press(drawer, "Save", "Reroll", "Mend")
    client.command(
        {"do": "settings", "options": {"injuries": None}}, {"do": "remove", "who": "Bran"}
    )


def care(twice, screen, client):
    client.command(add("Mira", ALDRIC), add("Osric", CLERIC | {"heal": 30}))
    client.command(CRITICAL_BLOW | {"who": "Mira"})
    screen.tab("Creatures")
    twice.press(screen.open("Mira", "Overrule"), "Stabilise")
    twice.press(screen.latest, "Undo")
    drawer = screen.open("Mira")
    for name in ["Tend", "Stop tending"]:
        press(drawer, "Tend…")
        twice.press(drawer, name)
    twice.press(screen.open("Mira", "Odds"), "Assign")
    press(drawer.get_by_role("row", name="Heal, cast now"), "Cast…")
    twice.press(drawer, "Cast")
    twice.press(screen.latest, "Undo")
    triage = screen.tab("Triage")
    choose(triage, "Healer for Mira", "")
    twice.press(triage, "Assign them", "Run until something changes")
    downtime = screen.tab("Downtime")
    choose(downtime, "Carer for Mira", "Osric")
    twice.press(downtime, "Rest", "Rest until all are well")
    twice.press(screen.report, "Undo")
    client.command({"do": "slept", "who": "Mira", "hours": 1})
    twice.press(downtime, "Make it a whole night")


def settings(twice, screen):
    tab = screen.tab("Settings")
    twice.press(screen.page, "Pause all automation", "Resume")
    for label in ["Players roll their own", "Every change", "Share the odds"]:
        twice.click(tab.get_by_label(label))
    tab.get_by_label("A natural 20").check()
    twice.press(tab, "Save options")
    load_house_rules(tab, b"ruleset: birthright")
    twice.press(tab, "Apply house rules")


def notices(twice, screen, client):
    party = ["Ada", "Bea", "Cora", "Dara", "Edda"]
    client.command(add(party, ALDRIC, player=True), hit(1, who=party))
    twice.press(screen.waiting, "Decline", "Approve", "Approve all")
    client.command({"do": "settings", "approval": "deaths"})
    client.command(hit(16, who=party), hit(1, who="Bea"))
    fill(screen.waiting, {"Die rolled for Ada": 20})
    twice.press(screen.waiting, "Use die", "Roll the rest", "Roll", "Roll all")
    client.command({"do": "settings", "rolls": "service"})
    client.command({"do": "clock", "time": 10**7})
    twice.press(screen.waiting, "Skip it", "No rest")
    client.command({"do": "remove", "who": party[1:]}, {"do": "clock", "time": 10**7 + 600})
    twice.press(screen.waiting, "Run it")


@pytest.mark.long
def test_every_control_that_changes_something_acts_once(built, birthright, new_page, visit):
    page = new_page()
    page.add_init_script(WATCH_REQUESTS)
    screen = visit(page)
    twice = DoubleClicker(screen)
    creature_tools(twice, screen)
    history(twice, screen, birthright)
    injuries(twice, screen, birthright)
    care(twice, screen, birthright)
    birthright.command({"do": "clock", "time": 0})
    settings(twice, screen)
    notices(twice, screen, birthright)
    press(page, "Change to Novus…")
    twice.press(page, "Play Novus")

    # A new control that sends a change fails here until it is double-clicked above.
    script = (built / "page" / "page.js").read_text(encoding="utf-8").split("\n")
    reached = {line for change in page.evaluate("changes") for line in change["lines"]}
    senders = {number: text for number, text in enumerate(script, 1) if SENDS_A_CHANGE.search(text)}
    assert senders
    assert [text for number, text in senders.items() if number not in reached] == []


def test_the_next_death_slides_under_the_pointer_and_is_not_decided(novus, visit):
    party = ["Ada", "Bea", "Cora"]
    novus.command(add(party, NOVUS_HERO, player=True), hit(60, who=party))
    screen = visit()
    for word, decided in [("Confirm death", "Ada"), ("Spare", "Bea")]:
        screen.waiting.get_by_role("button", name=word).first.click()
        expect(screen.waiting).not_to_contain_text(decided)
        expect(screen.waiting.locator("button:hover")).to_have_text(word)
        screen.page.mouse.down(click_count=2)
        screen.page.mouse.up(click_count=2)
    screen.deal("Bea", 1)
    assert novus.catch_up().details["Cora"]["prompt"]["kind"] == "death"
    assert [entry["subjects"] for entry in novus.history(limit=3)] == [["Bea"], ["Bea"], ["Ada"]]


def test_a_held_key_and_a_double_tap_pass_one_round(birthright, new_page, visit):
    birthright.command(add("Goblin", GOBLIN))
    page = new_page(has_touch=True)
    page.add_init_script(WATCH_REQUESTS)
    twice = DoubleClicker(visit(page))
    next_round = page.get_by_role("button", name="Next round")
    next_round.focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert twice.sent() == 1
    next_round.click()
    assert twice.sent() == 2

    # Safari counts every tap as a first click, as these do.
    next_round.evaluate("""button => {
        const tap = { bubbles: true, composed: true, pointerType: "touch", detail: 1 };
        const events = ["pointerdown", "click", "pointerdown", "click"];
        for (const event of events.map((type) => new PointerEvent(type, tap))) {
            button.dispatchEvent(event);
        }
    }""")
    assert twice.sent() == 3
    next_round.click()
    assert twice.sent() == 4


def test_a_double_click_on_create_makes_one_world_and_leaves_it_as_it_is(service, new_page):
    page = new_page()
    page.goto(service.pairing)
    fill(page, {"World name": "Anuire"})
    page.get_by_role("button", name="Create").dblclick()
    expect(page.get_by_role("heading", name="No creatures yet")).to_be_visible()
    page.go_back()
    expect(page.locator(".worlds li")).to_have_text(["Anuire Birthright"])
