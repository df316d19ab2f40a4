"""Seeded evenings of hits, turns, undo and faults, checked against a plain run of the rules.

BLEEDOUT_EVENINGS sets how many are played under each ruleset. One alone is a short one.
"""

import os
import random
from dataclasses import fields
from functools import partial

import pytest
from playwright.sync_api import expect

from bleedout_rules import Game
from tests.browser.table.support import send
from tests.standin.foundry import eventually
from tests.standin.quirks import Quirks

EVENINGS = int(os.environ.get("BLEEDOUT_EVENINGS", "1"))
MOVES = 24 if EVENINGS == 1 else 40
SYSTEMS = {
    "birthright": ["dnd5e", "pf1", "D35E"],
    "novus": ["worldbuilding", "custom-system-builder", "dnd5e"],
    "third": ["D35E", "worldbuilding", "D35E"],
}
SYSTEMS_NAMES = {"Bleed": "Bleeding"}
# Nobody fails a save with this Fortitude or Constitution, so the service's dice decide nothing.
SHEETS = {
    "birthright": {"hp": 12, "str": 14, "con": 14, "fort": 200},
    "novus": {"hp": 150, "con": 14},
    "third": {"hp": 8, "con": 400},
}


class Evening:
    def __init__(self, table, proxy, seed):
        self.table, self.proxy, self.service = table, proxy, table.service
        self.random = random.Random(seed)
        self.anna = table.world.join("Anna")
        self.gms = [table.gm, table.join_second_gm()]
        sheet = SHEETS[table.ruleset]
        self.creatures = [
            table.gm.add("Aldric", owner="Anna", **sheet),
            table.gm.add("Hound", owner="Anna", npc=True, **sheet),
            table.gm.add("Mira", owner="Anna", **sheet),
        ]
        table.rule("settings", approval="none")
        table.gm.start_combat(*self.creatures)
        self.steps = [{"do": "start_turn", "who": self.creatures[0]}]
        self.fireball()
        table.settle()
        self.misclicks = []
        self.turn = self.furthest_turn = 0
        self.service_is_up = True

    def play(self):
        weights = {
            self.hit: 8,
            self.fireball: 2,
            self.heal: 3,
            self.next_turn: 8,
            self.previous_turn: 1,
            self.misclick: 1,
            self.undo: 1,
            self.proxy.cut: 2,
            self.proxy_loses_an_answer: 1,
            self.switch_service: 2,
            self.switch_gm: 2,
            self.reload: 2,
        }
        for move in self.random.choices(list(weights), list(weights.values()), k=MOVES):
            move()

    def open_gms(self):
        return [gm for gm in self.gms if gm.is_open]

    def anyone(self):
        return self.random.choice([self.anna, *self.open_gms()])

    def hit(self):
        who, amount = self.random.choice(self.creatures), self.random.randint(1, 7)
        step = {"do": "damage", "who": who, "amount": amount}
        if self.table.ruleset == "novus" and amount <= 2:
            step["bleed"] = amount
            send(self.anna, **step)
        else:
            self.anyone().type_on_bar(who, f"-{amount}")
        self.steps.append(step)

    def fireball(self):
        self.anyone().damage(self.creatures, 3)
        self.steps += [{"do": "damage", "who": who, "amount": 3} for who in self.creatures]

    def heal(self):
        who, amount = self.random.choice(self.creatures), self.random.randint(1, 5)
        send(self.anna, who, do="restore", amount=amount)
        self.steps.append({"do": "restore", "who": who, "amount": amount})

    def next_turn(self):
        self.anyone().next_turn()
        self.turn += 1
        if self.turn > self.furthest_turn:
            self.furthest_turn = self.turn
            ends, starts = (self.creatures[turn % 3] for turn in (self.turn - 1, self.turn))
            self.steps += [{"do": "end_turn", "who": ends}, {"do": "start_turn", "who": starts}]

    def previous_turn(self):
        """Only once all is told: a turn that no GM saw, and that was taken back, never passed."""
        if self.turn > 0:
            self.recover().previous_turn()
            self.turn -= 1

    def misclick(self):
        """A blow with no other close to it, so that it is an action of its own to undo later."""
        who = self.random.choice(self.creatures)
        self.recover().damage(who, 9)
        self.recover()
        self.misclicks.append((self.table.entries("damage")[0]["seq"], len(self.steps)))
        self.steps.append({"do": "damage", "who": who, "amount": 9})

    def undo(self):
        if not self.misclicks:
            self.misclick()
            self.hit()
        seq, place = self.misclicks.pop(0)
        if not self.service_is_up:
            self.switch_service()
        self.table.panel.ask(type="undo", seq=seq)
        self.steps[place] = None

    def proxy_loses_an_answer(self):
        self.proxy.lose_answers()
        self.hit()
        self.proxy.cut()

    def switch_service(self):
        (self.service.kill if self.service_is_up else self.service.start)()
        self.service_is_up = not self.service_is_up

    def switch_gm(self):
        gm = self.random.choice(self.gms)
        (gm.close if gm.is_open else gm.open)()

    def reload(self):
        self.anyone().reload()

    def recover(self):
        """Brings back the service and a GM, who is returned, and lets them catch up."""
        if not self.service_is_up:
            self.switch_service()
        if not self.open_gms():
            self.gms[0].open()
        self.table.settle(self.open_gms()[0])
        return self.open_gms()[0]

    def by_the_rules(self):
        game = Game(self.table.ruleset)
        for who in self.creatures:
            game.add(who, SHEETS[self.table.ruleset])
        for step in filter(None, self.steps):
            game.play(step)
        return {who: game.view(who).model_dump() for who in self.creatures}


def icons_for(view):
    icons = [condition.title() for condition in view["conditions"]]
    wound = view.get("wound", "unhurt")
    return sorted(icons if wound == "unhurt" else [*icons, f"{wound.title()} wound"])


def looks(seat, who):
    return seat.hp(who), sorted(SYSTEMS_NAMES.get(icon, icon) for icon in seat.icons(who))


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_table_the_service_and_the_rules_agree(open_table, proxy, ruleset, seed):
    flips = random.Random(seed)
    quirks = {quirk.name: flips.random() < 0.5 for quirk in fields(Quirks)}
    table = open_table(SYSTEMS[ruleset][seed % 3], 13 + seed % 2, ruleset, via=proxy, **quirks)
    if table.world.system == "D35E":
        # The system takes a spent icon off on each client that has just updated the actor.
        table.world.expect_fault("ActiveEffect .* does not exist")
    evening = Evening(table, proxy, f"{ruleset} {seed}")

    evening.play()
    evening.recover()

    for who, view in evening.by_the_rules().items():
        assert table.panel.creatures[who] == view
        eventually(partial(looks, evening.anna, who), (view["hp"], icons_for(view)))
    for gm in evening.open_gms():
        expect(gm.page.get_by_role("button", name="Compare")).to_have_count(0)
