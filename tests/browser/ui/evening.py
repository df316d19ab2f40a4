"""A table in play, and the places on the screen where Bleedout shows."""

import re
from functools import cached_property

from tests.browser.table.support import shows
from tests.standin.foundry import eventually

HOSTILE_NAME = "<img src=x onerror=alert(1)>"
NAME_ALWAYS_SHOWN = 50
# Bonuses with which no face of the die matters.
ALWAYS_PASSES, ALWAYS_FAILS = 40, -20
# It waits its turn behind all that the browser has to send, and then is refused.
UNDO_NOTHING = "game.modules.get('bleedout').api.undo(2 ** 30).catch(() => null)"


class Evening:
    """Under Birthright, Aldric has 8 HP, 14 WP and Fortitude +2."""

    def __init__(self, world, service, ruleset, **sheet):
        self.world, self.service = world, service
        self.gm = world.join_gm()
        self.aldric = self.gm.add("Aldric", owner="Anna", **sheet)
        pair(self.gm, service, ruleset)

    @cached_property
    def anna(self):
        return self.world.join("Anna")

    @cached_property
    def journal(self):
        return self.service.connect(self.world.world)

    def view(self, who, *fields):
        view = self.journal.catch_up().creatures.get(who, {})
        return tuple(view.get(field) for field in fields)

    def actions(self, step):
        return [entry for entry in self.journal.history() if step in entry["steps"]]

    def strike_apart(self, who, amount):
        """A blow that is an action of its own, however soon it follows another."""
        api(self.gm, "run", {"do": "damage", "who": who, "amount": amount})

    def goblin(self, name="Goblin", **sheet):
        """An NPC whose token shows its name."""
        actor = self.gm.make_actor(name, **sheet)
        return self.gm.place(actor, displayName=NAME_ALWAYS_SHOWN)


def pair(gm, service, ruleset="birthright"):
    gm.pair(service, ruleset)
    shows(gm, "online", "standby")


def pairing_window(gm):
    return gm.page.locator("#bleedout-pairing")


def choose_as_written(gm, ruleset="Birthright"):
    window = pairing_window(gm)
    window.get_by_role("radio", name=re.compile(f"^{ruleset}")).check()
    for preset in window.locator("[name=preset][value=as_written]").all():
        preset.check()


def paste(gm, text):
    pairing_window(gm).get_by_label("Pairing string").fill(text)
    button(pairing_window(gm), "Pair").click()


def api(seat, call, *arguments):
    if call == "open":
        seat.set_drawn(True)
    script = "([call, rest]) => game.modules.get('bleedout').api[call](...rest)"
    return seat.run(script, [call, list(arguments)])


def indicator(seat):
    return seat.page.locator(".bleedout-indicator")


def state(seat):
    return indicator(seat).get_by_role("status")


def tray(seat):
    return seat.page.get_by_role("region", name="Bleedout’s notices")


def cards(seat):
    return seat.page.locator("#chat .bleedout-card")


def panel(seat):
    return seat.page.locator("bleedout-panel")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def double_click(target, between):
    """The second click comes when `between` returns, so it meets whatever the first has drawn."""
    target.click()
    between()
    target.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    target.page.mouse.down(click_count=2)
    target.page.mouse.up(click_count=2)


def painted(gm):
    """Foundry makes the HUD anew at each write to its actor, and a click that spans one is lost."""
    gm.run(UNDO_NOTHING)
    eventually(gm.foundry.is_writing, False)


def palette(seat, who):
    """Opens the token's HUD, and Bleedout's part of it if that is not open from before."""
    painted(seat)
    toggle = button(seat.open_hud(who), "Bleedout")
    if toggle.get_attribute("aria-expanded") == "false":
        toggle.click()
    return seat.page.locator(".bleedout-palette")
