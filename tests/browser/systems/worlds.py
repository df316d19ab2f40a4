"""The worlds that the contract runs in, and what its tests ask of one."""

import pytest

from tests.browser.table.support import ALL_WORLDS, pending
from tests.standin.foundry import eventually

D20 = ("dnd5e", "pf1", "D35E")
BY_PATHS = ("worldbuilding", "custom-system-builder")
# Pathfinder 10 is older than Foundry v14, but deals damage in its own way. dnd5e 6 needs v14.
DND5E_6 = ("dnd5e", "6.0.3", 14)
WORLDS = [
    ("dnd5e", None, 13),
    DND5E_6,
    *[(system, None, generation) for system in D20[1:] + BY_PATHS for generation in (13, 14)],
    ("pf1", "10.8", 13),
]
ALWAYS_SAVES = 40


def world_name(world):
    system, version, generation = world
    return "-".join(filter(None, [system, version, f"v{generation}"]))


def within(*systems):
    """Runs a test in these systems, on both versions of Foundry."""
    worlds = [world for world in WORLDS if world[0] in systems]
    return pytest.mark.parametrize("world", worlds, ids=world_name)


def each_release_of(*systems):
    """Runs a test once in each release of these systems, on the newest Foundry that it runs on.

    For what turns on the system's own code. The older releases of dnd5e and pf1 run on v13, so
    these still meet both versions of Foundry.
    """
    newest = {world[:2]: world for world in WORLDS if world[0] in systems}
    return pytest.mark.parametrize("world", newest.values(), ids=world_name)


def once_in(*systems):
    """Runs a test in these systems on Foundry v14 alone, where versions cannot matter."""
    worlds = [world for world in WORLDS if world[0] in systems and world[2] == 14]
    return pytest.mark.parametrize("world", worlds, ids=world_name)


def sampled(*names, of=D20 + BY_PATHS):
    """Runs a test in the worlds named, one for each path that it can take through the code.

    With BLEEDOUT_ALL_WORLDS set, it runs in every world of the systems `of`.
    """
    if ALL_WORLDS:
        return within(*of)
    by_name = {world_name(world): world for world in WORLDS}
    return pytest.mark.parametrize("world", [by_name[it] for it in names], ids=world_name)


everywhere = within(*D20, *BY_PATHS)
in_each_release = each_release_of(*D20, *BY_PATHS)


class Table:
    """A paired world with a GM and Anna, a player. Each test adds creatures of its own."""

    def __init__(self, world, service, ruleset, gm=None, with_player=True):
        self.world, self.system = world, world.system
        self.gm = gm or world.join_gm()
        if with_player:
            self.anna = world.join("Anna")
        if self.system == "dnd5e" and ruleset != "fifth":
            self.gm.set_setting("dnd5e.bloodied", "none")
        self.gm.pair(service, ruleset)
        self.service = service.connect(world.world, ruleset=ruleset)
        self.service.command({"do": "settings", "approval": "none"})

    def add(self, name="Aldric", owner="Anna", temp=0, data=None, **sheet):
        """With 8 hit points and 14 wound points, unless told otherwise."""
        sheet = {"fort": ALWAYS_SAVES, "temp": temp} | sheet
        if self.system not in D20:
            sheet["temp_hp"] = sheet.pop("temp")
        return self.gm.add(name, owner=owner, data=data, **sheet)

    def clear(self):
        """Readies the world for the next test, and returns the faults that this one met."""
        # A game system's own writes are refused if their actor is deleted under them.
        eventually(lambda: pending(self.gm), 0)
        self.gm.run("""async () => {
            await game.combat?.delete();
            await canvas.scene.deleteEmbeddedDocuments("Token", [...canvas.scene.tokens.keys()]);
            await Actor.deleteDocuments([...game.actors.keys()]);
        }""")
        for seat in (self.gm, self.anna):
            seat.set_drawn(not self.world.drawn_on_demand)
            # Each frame costs more as the chat log grows.
            seat.bare_page.evaluate("document.querySelector('.chat-log').replaceChildren()")
        return self.world.take_faults()

    def view(self, who, *fields):
        view = self.service.catch_up().creatures.get(who, {})
        return tuple(view.get(field) for field in fields)

    def sheet(self, who):
        return self.service.catch_up().details.get(who, {}).get("sheet", {})

    def events(self, who, *kinds):
        entries = reversed(self.service.history(who=who))
        events = [event for entry in entries for event in entry["events"]]
        return [event for event in events if event["who"] == who and event["kind"] in kinds]

    def kinds(self, who, *kinds):
        return [event["kind"] for event in self.events(who, *kinds)]

    def blows(self, who):
        events = self.events(who, "damaged", "damaged_helpless", "damage_absorbed")
        return [event["facts"]["amount"] for event in events]

    def expect(self, who, **view):
        """Waits until the service holds these values and nothing more is on its way to it."""
        eventually(lambda: self.view(who, *view), tuple(view.values()))
        eventually(lambda: self.gm.get(who, "flags.bleedout.inbox") or {}, {})
        assert self.view(who, *view) == tuple(view.values())

    def expect_icons(self, who, *names):
        for seat in (self.gm, self.anna):
            eventually(lambda seat=seat: seat.icons(who), sorted(names))

    def override(self, who, **change):
        eventually(lambda: who in self.service.catch_up().creatures, True)
        self.service.command({"do": "override", "who": who, **change}, origin="gm")

    def modifiers(self, who):
        """What Strength and Dexterity add to the sheet's rolls."""
        if self.system in D20:
            return [self.gm.get(who, f"system.abilities.{it}.mod") for it in ("str", "dex")]
        return [(int(self.gm.get(who, self.field(it))) - 10) // 2 for it in ("str", "dex")]

    def field(self, name):
        if self.system == "worldbuilding":
            return f"system.attributes.{name}.value"
        return f"system.props.{name}"

    def status(self, condition):
        """The system's name for it in the token HUD."""
        return "stun" if condition == "stunned" and self.system in BY_PATHS else condition
