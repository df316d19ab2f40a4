"""A running stand-in world, and the people who join it."""

import json
import re
import time

from tests.standin.permissions import GAMEMASTER, PLAYER
from tests.standin.quirks import Quirks
from tests.standin.seat import PATIENCE_SECONDS, Seat
from tests.standin.server import Server
from tests.standin.site import Site

COLOURS = ["#e0a030", "#4aa3df", "#58b368", "#c070d0", "#e07070", "#50c0b8"]


def _read_if_there(read):
    """An item that has not arrived yet equals nothing, so the wait goes on and can still fail."""
    try:
        return read()
    except LookupError as missing:
        return missing


def eventually(read, expected):
    """Waits until `read()` equals `expected`, and fails with what it last was."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := _read_if_there(read)) != expected:
        assert time.monotonic() < deadline, f"expected {expected!r}, but it stayed {found!r}"
        time.sleep(0.02)


class Foundry:
    def __init__(
        self,
        browser,
        module,
        system="dnd5e",
        generation=13,
        *,
        version=None,
        world="road",
        host="127.0.0.1",
        tls=None,
        modules=None,
        drawn_on_demand=False,
        **quirks,
    ):
        """`drawn_on_demand` spares a tab all layout and painting until a test asks for its `page`.

        Its elements are still made, and a seat's `bare_page` reaches them without that cost.
        """
        self.drawn_on_demand = drawn_on_demand
        self.browser, self.system, self.generation, self.world = browser, system, generation, world
        self.site = Site(module)
        others = [{"id": name, "version": version} for name, version in (modules or {}).items()]
        setup = {
            "system": system,
            "systemVersion": version,
            "generation": generation,
            "world": world,
            "modules": self.site.manifests + others,
        }
        self.server = Server(self.site, setup, Quirks(**quirks), tls)
        self.address = f"{'https' if tls else 'http'}://{host}:{self.server.port}"
        self.users = {}
        self.seats = []
        self.contexts = []
        self.faults = []
        self.expected = []

    def add_user(self, name, role=PLAYER):
        """The id of the user with this name, who is created if need be and need not join."""
        if name not in self.users:
            user = {"name": name, "role": role, "color": COLOURS[len(self.users) % len(COLOURS)]}
            self.users[name] = self.server.call(self.server.create, "User", user)
        return self.users[name]

    def grant(self, *permissions):
        """Lets players do what by default only a GM may, such as `ACTOR_CREATE`."""
        value = json.dumps(dict.fromkeys(permissions, (PLAYER,)))
        setting = {"key": "core.permissions", "value": value, "user": None}
        self.server.call(self.server.create, "Setting", setting)

    def join(self, name, role=PLAYER, **context_options):
        """A browser of their own, with its own storage."""
        self.add_user(name, role)
        context_options.setdefault("viewport", {"width": 1440, "height": 900})
        context = self.browser.new_context(**context_options)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.contexts.append(context)
        return Seat(self, name, context)

    def join_gm(self, name="Gamemaster", **context_options):
        return self.join(name, GAMEMASTER, **context_options)

    def catch_up(self):
        """Returns once every open page has handled all that the server has sent it."""
        for seat in self.seats:
            if seat.is_open:
                seat.bare_page.evaluate("standin.ping()")

    def tell_others(self, speaker):
        """Cheaper than `catch_up`, for the pages that have only listened to this seat."""
        tabs = [seat.tab for seat in self.seats if seat.is_open and seat is not speaker]
        self.server.call_roll(tabs, PATIENCE_SECONDS)

    def is_writing(self):
        """The first round trip answers any write on its way. The second follows what that began."""
        before = len(self.writes)
        self.catch_up()
        self.catch_up()
        return len(self.writes) != before

    @property
    def writes(self):
        """Every operation that the server accepted from a browser. Clear it to start a count."""
        return self.server.writes

    def expect_fault(self, pattern):
        """Faults that match do not fail the test."""
        self.expected.append(pattern)

    def close(self):
        """Stops everything, and returns the faults that nobody expected."""
        for context in self.contexts:
            context.close()
        self.server.stop()
        return self.take_faults()

    def take_faults(self):
        """The faults that nobody expected, since this was last asked."""
        faults = self.faults + [f"no such file: {path}" for path in self.site.missing]
        expected, self.faults, self.expected = self.expected, [], []
        return [fault for fault in faults if not any(re.search(it, fault) for it in expected)]
