"""A paired world, and the questions that these tests ask of it."""

import os

import pytest

from tests.standin.foundry import eventually

ALL_WORLDS = bool(os.environ.get("BLEEDOUT_ALL_WORLDS"))
INDICATOR = ".bleedout-indicator"
PENDING = """() => {
    const actors = new Set([...game.actors, ...canvas.scene.tokens.map((token) => token.actor)]);
    const entries = (actor) => Object.values(actor?.flags.bleedout?.inbox ?? {});
    return [...actors].flatMap((it) => entries(it).filter(({actor}) => actor === it.uuid)).length;
}"""
SET_STATUS = """async ([who, status]) =>
    void await fromUuidSync(who).toggleStatusEffect(status, {active: true})"""


def sampled_on(generation):
    """Runs a test on this version of Foundry, or with BLEEDOUT_ALL_WORLDS set on both."""
    generations = [13, 14] if ALL_WORLDS else [generation]
    return pytest.mark.parametrize("generation", generations, ids="v{}".format)


class Table:
    """A GM who has paired. By default a creature has 8 HP, and under Birthright 14 WP."""

    def __init__(self, world, service, ruleset, via=None):
        self.world, self.service, self.ruleset = world, service, ruleset
        self.gm = world.join_gm()
        if world.system == "dnd5e":
            self.gm.set_setting("dnd5e.bloodied", "none")
        self.gm.pair(via or service, ruleset)
        shows(self.gm, "online")
        self._panel = self._process = self._marker = None

    @property
    def panel(self):
        """Another client of the service, up to date, and connected afresh after a restart."""
        if self._process is not self.service.process:
            self._panel = self.service.connect(self.world.world)
            self._process = self.service.process
        return self._panel.catch_up()

    def join_second_gm(self):
        seat = self.world.join_gm("Second GM")
        seat.pair(self.service, self.ruleset)
        shows(seat, "standby")
        return seat

    def view(self, who, *fields):
        view = self.panel.creatures.get(who)
        return view and (view[fields[0]] if len(fields) == 1 else tuple(map(view.get, fields)))

    def holds(self, who, **fields):
        """Waits until the service's view of a creature has these values."""

        def read():
            view = self.panel.creatures.get(who, {})
            return {name: view.get(name) for name in fields}

        eventually(read, fields)

    def knows(self, *who):
        eventually(lambda: set(who) - set(self.panel.creatures), set())

    def entries(self, step):
        """The history's commands that have this step, newest first."""
        commands = (entry for entry in self.panel.history(limit=200) if entry["kind"] == "command")
        return [entry for entry in commands if step in entry["steps"]]

    def undo_last(self, step="damage"):
        entry = next(entry for entry in self.entries(step) if not entry["undone"])
        self.panel.ask(type="undo", seq=entry["seq"])
        return entry

    def rule(self, do, who=None, **fields):
        """The GM's own step, from outside Foundry."""
        step = {"do": do, **fields} | ({"who": who} if who else {})
        return self.panel.command(step, origin="gm")

    def settle(self, seat=None):
        """Waits until the writing tab has relayed and painted all that came before.

        It goes by an edit of a creature kept for the purpose, which has to wait its turn.
        """
        seat = seat or self.gm
        if not self._marker:
            self._marker = seat.make_actor("Marker", hp=10_000, npc=False)
        seat.edit_sheet(self._marker, hp=seat.hp(self._marker) - 1)
        eventually(lambda: pending(seat), 0)
        # Actors are painted side by side, so the marker's one write can overtake another's several.
        eventually(self.world.is_writing, False)

    def writes_to(self, who):
        """The kinds of document written on an actor by Bleedout."""
        ours = [write for write in self.world.writes if write.options.get("bleedout")]
        return [write.kind for write in ours if _actor_of(write) == who]


def _actor_of(write):
    if write.kind != "Actor":
        return write.parent
    own = f"Actor.{write.entries[0]['_id']}"
    return f"{write.parent}.{own}" if write.parent else own


def pending(seat):
    """The number of entries in all inboxes."""
    return seat.bare_page.evaluate(PENDING)


def indicator(seat):
    return seat.page.locator(INDICATOR)


def shows(seat, *states, **patience):
    """Waits until the GM's indicator is in one of these states."""
    state = f"document.querySelector('{INDICATOR}')?.dataset.state"
    seat.until(f"(states) => states.includes({state})", states, **patience)


def sees(seat, who, *icons):
    eventually(lambda: seat.icons(who), sorted(icons))


def has_hp(seat, who, hp):
    eventually(lambda: seat.hp(who), hp)


def warnings(seat, words):
    return [text for text in seat.notifications() if words in text]


def send(seat, who, **step):
    script = "(step) => game.modules.get('bleedout').api.run(step).then(() => null)"
    seat.run(script, step | {"who": who})
