"""Seeded campaigns of every kind of step, in which any entry may be undone at any time."""

import os
from contextlib import suppress
from random import Random

import pytest

from bleedout_rules.installed import BUILT_IN
from tests.support.service import ServiceError
from tests.support.steps import ALDRIC, add, clock, combat, do, hit

# They take the rulesets in turn. In half the players roll, and in half the service does.
CAMPAIGNS = int(os.environ.get("BLEEDOUT_CAMPAIGNS", len(BUILT_IN)))
ENTRIES = 50
CAST = ["aldric", "mira", "cleric", "ogre"]
SHEETS = {
    "birthright": ALDRIC | {"heal": 8},
    "novus": {"hp": 14, "con": 10, "first_aid": 9, "first_aid_ranks": 2},
    "fifth": {"hp": 16, "death_save": 1, "medicine": 3},
    "third": {"hp": 16, "con": 14, "heal": 6},
}
# Besides its amount, what a blow may have.
BLOWS = {
    "novus": {"bleed": [0, 1, 2]},
    "fifth": {"critical": [True, False], "knock_out": [True, False, False, False]},
    "third": {"bleed": [0, 0, 0, 1]},
}
OPTIONS = {
    "birthright": {
        "wp_per_size_step": [1, 2],
        "natural_saves": [True, False],
        "light_below": [0.2, 1],
        "dc_shift": [-5, 0],
        "bleed_rounds": [10, 100],
        "penalties": [[1, 2, 3], [2, 4, 8]],
        "minions": [True, False],
    },
    "novus": {"death_margin": [0, 11, 30]},
    "fifth": {
        "death_save_dc": [10, 15],
        "exhaustion_on_drop": [0, 2],
        "failures_last": ["until_up", "until_rest"],
        "long_rest_heals": [True, False],
    },
    "third": {
        "death_at": ["con", 10, 40],
        "recovery_roll": ["check", "percent"],
        "massive_damage": ["never", "fixed"],
    },
}
TREATMENTS = {
    "birthright": [
        {"do": "cure", "spell": "critical", "amount": 3},
        {"do": "first_aid", "heal": 12},
        {"do": "tend", "heal": 9},
        {"do": "exert"},
        {"do": "attacked"},
        {"do": "act"},
        {"do": "stand"},
        {"do": "disturb"},
        {"do": "ability_damage", "ability": "str", "amount": 2},
        {"do": "rest", "days": 2},
    ],
    "novus": [
        {"do": "stop_bleeding", "skill": 20},
        {"do": "stabilize", "skill": 20},
        {"do": "first_aid", "skill": 12, "ranks": 2},
        {"do": "stat_damage", "stat": "con", "amount": 2},
        {"do": "rest", "hours": 8},
    ],
    "fifth": [
        {"do": "stabilize", "skill": 3},
        {"do": "death_save", "turn": "own"},
        {"do": "death_save", "turn": "other"},
        {"do": "exhaust", "levels": 2},
        {"do": "stand"},
        {"do": "rest"},
    ],
    "third": [
        {"do": "stabilize", "skill": 6},
        {"do": "stop_bleeding", "skill": 9},
        {"do": "exert"},
        {"do": "stand"},
        {"do": "advance", "rounds": 1200},
        {"do": "rest", "days": 2, "carer": 4},
    ],
}
PLAYERS_STEPS = ("answer", "report", "treat")
# An undo never moves the table's clock or calendar, and offers an undone downtime's days again.
THE_TABLES = ("table", "combatants", "calendar", "downtime_offer")
# The service draws its dice from `secrets`, so a failure would otherwise never come again.
SEED_THE_SERVICE = """
import random, secrets
source = random.Random({})
secrets.token_hex = lambda size: source.randbytes(size).hex()
"""


class Campaign:
    def __init__(self, service, name, seed):
        self.service, self.name, self.random = service, name, Random(seed)
        self.gm = service.connect(name, ruleset=list(SHEETS)[seed % len(SHEETS)])
        self.time, self.fight, self.fights = 0, None, 0
        self.entries, self.ruleset_changes = [], set()

    def reopen(self):
        """The service drops a world that nobody is in, so this reads it from disk again."""
        self.gm.close()
        self.gm = self.service.connect(self.name)

    def state(self):
        world = dict(self.gm.world)
        if world["held"]:
            world["held"] = world["held"] | {"who": sorted(world["held"]["who"])}
        return dict(self.gm.creatures), dict(self.gm.details), world

    def play(self):
        with suppress(Refused):
            if self.entries and self.random.random() < 0.2:
                entry = self.revise_something()["entry"]
                if entry["kind"] not in ("undo", "redo"):
                    self.entries.append(entry["seq"])
            else:
                steps = [self.step() for _ in range(self.random.choice([1, 1, 1, 2, 3]))]
                origin = self.random.choice(["gm", "table"])
                joins = self.random.choice([None] * 9 + ["fireball"])
                # What joined a change of ruleset could not be undone while under that ruleset.
                is_change = steps[0]["do"] == "ruleset"
                self.command(*steps, origin=origin, joins=None if is_change else joins)

    def command(self, *steps, **fields):
        entry = self.ask(type="command", steps=steps, **fields)["entry"]
        self.entries.append(entry["action"])
        if entry["steps"] == ["ruleset"]:
            self.ruleset_changes.add(entry["action"])

    def undo_all(self, but=frozenset()):
        """Twice over, since a joined action's entries may lie on both sides of another's."""
        for seq in 2 * sorted(set(self.entries) - but, reverse=True):
            with suppress(Refused):
                self.revise(type="undo", seq=seq)

    def ask(self, **request):
        try:
            return self.gm.ask(**request)
        except ServiceError as error:
            if error.code in ("conflict", "unknown_creature", "invalid"):
                raise Refused from None
            raise

    def revise(self, **request):
        preview = self.ask(**request, preview=True)
        result = self.gm.ask(**request)
        for part in ("creatures", "details", "removed", "world"):
            assert preview[part] == result[part]
        return result

    def revise_something(self):
        pick = self.random.choice
        entry = pick(self.gm.history(limit=8) or [None])
        rolled = [e for e in entry["events"] + entry["waiting"] if e["roll"]] if entry else []
        if rolled and pick([True, False]):
            event = pick(rolled)
            faces = [pick([2, 5]) for _ in event["roll"]["faces"][:2]]
            roll = {"who": event["who"], "roll": event["roll"]["key"], "faces": faces}
            return self.revise(type="replace_roll", seq=entry["seq"], **roll)
        if entry and entry["recast"] and pick([True, False]):
            return self.revise(type="recast", seq=entry["seq"], into=entry["recast"])
        return self.revise(type=pick(["undo", "undo", "redo"]), seq=pick(self.entries[-15:]))

    def step(self):
        pick, gm = self.random.choice, self.gm
        ruleset, who = gm.world["ruleset"], pick(CAST)
        if who not in gm.creatures:
            return add(who, SHEETS[ruleset], player=who in ("aldric", "mira"))
        if (prompt := gm.details[who]["prompt"]) and self.random.random() < 0.5:
            given = {"approve": pick([True, False, False])}
            if prompt["kind"] == "roll":
                given = {"faces": pick([None, [3], [19]]), "roll_the_rest": pick([True, False])}
            return do("answer", who, prompt=prompt["id"], **given)
        if gm.world["held"] and self.random.random() < 0.3:
            return pick([{"do": "held_time", "choice": "run"}, {"do": "triage"}])
        option = pick(list(OPTIONS[ruleset]))
        blow = {name: pick(values) for name, values in BLOWS.get(ruleset, {}).items()}
        resting = {each: {"activity": pick(["active", "complete"])} for each in pick([CAST, [who]])}
        choices = {
            10: [hit(pick([2, 6, 11, 17, 17, 23, 52]), who=who, **blow), "time passes"],
            3: [
                pick(TREATMENTS[ruleset]) | {"who": who},
                do("advance", pick([who, None]), rounds=pick([1, 2, 30, 150])),
                {"do": "held_time", "choice": pick(["run", "skip"])},
                do("assign", who, healer=pick([*CAST, None]), queue=pick([True, False])),
                do("override", who, fate=pick(["stabilise", "revive"])),
            ],
            2: [
                {"do": "triage"},
                {"do": "downtime", "days": pick([1, 3]), "plans": resting},
                {"do": "settings", "options": {option: pick(OPTIONS[ruleset][option])}},
                {"do": "settings", "rolls": pick(["players", "service"])},
                do("restore", who, amount=6),
            ],
            1: [
                {"do": "settings", "approval": pick(["none", "deaths", "all"])},
                {"do": "settings", "paused": pick([True, False, False])},
                {"do": "ruleset", "ruleset": pick(list(SHEETS))},
                do("mark", who, **{pick(["player", "tracked", "paused"]): pick([True, False])}),
                do("mark", who, name=pick(["Al", "Bo"]), corrections={"hp": pick([5, 20])}),
                do("override", who, set={"hp": 4}),
                do("override", who, force={"unconscious": pick([True, False])}),
                do("sheet", who, sheet={pick(list(SHEETS[ruleset])[:3]): pick([6, 16])}),
                do("correct", who, amount=3),
                do("plan_rest", who, plan=resting[who], left_out=pick([True, False])),
                do("slept", who),
                do("remove", who, forget=pick([True, False])),
            ],
        }
        step = pick([step for weight, steps in choices.items() for step in steps * weight])
        return self.move_the_clock() if step == "time passes" else step

    def move_the_clock(self):
        pick = self.random.choice
        self.time = max(self.time, self.gm.world["calendar"] or 0)
        if self.fight is not None and self.random.random() < 0.8:
            self.fight += pick([1, 1, 2, 5])
            order = CAST[:3]
            at = combat(self.fight // 3 + 1, self.fight % 3, *order, id=f"fight {self.fights}")
            return clock(self.time, at)
        self.fight, self.fights = pick([None, None, 0]), self.fights + 1
        self.time += pick([6, 30, 50, 600, 3600, 9 * 3600, -300])
        return clock(self.time)

    def undo_and_redo(self, seq):
        """Or, for one that is undone, the other way round."""
        before = self.state()
        for there, back in (("undo", "redo"), ("redo", "undo")):
            with suppress(Refused):
                self.revise(type=there, seq=seq)
                heard = self.state()
                self.reopen()
                assert self.state() == heard
                self.revise(type=back, seq=seq)
                assert self.state() == before, f"{there} and {back} of entry {seq}"
                return True
        return False


class CampaignWithInjuries(Campaign):
    def step(self):
        pick, who = self.random.choice, self.random.choice(CAST)
        if who not in self.gm.creatures or self.random.random() < 0.5:
            return super().step()
        name = pick(self.gm.creatures[who]["injuries"] or ["Limp"])
        spell = {"kind": "healed", "amount": 1, "cure": {"spell": "light", "level": 2}}
        return pick(
            [
                *[hit(1, who=who, critical=True)] * 8,
                *(do(step, who, name=name) for step in ("reroll_injury", "mend")),
                do("swap_injury", who, name=name, to="Injury 2"),
                do("set_injury_days", who, name=name, days=1),
                do("write_injury", who, name="Limp", text="Walks with a stick.", days=2),
                do("report", who, happening=spell),
                do("slept", who),
                self.set_table(pick([2, 6, None])),
            ]
        )

    def set_table(self, size):
        table = [{"name": f"Injury {n}", "days": n + 1, "cured_by": n} for n in range(size or 0)]
        save = self.random.choice([None, 18])
        option = size and {"when": ["critical_hit", "down"], "save": save, "table": table}
        return {"do": "settings", "options": {"injuries": option}}


class CampaignWithRescues(Campaign):
    """Adds players' treatments and totals, spells, raisings, regeneration and longer rests."""

    def play(self):
        if not self.gm.creatures or self.random.random() < 0.5:
            super().play()
            return
        with suppress(Refused):
            step = self.rescue(self.random.choice(list(self.gm.creatures)))
            self.command(step, origin="player" if step["do"] in PLAYERS_STEPS else "gm")

    def rescue(self, who):
        pick, details = self.random.choice, self.gm.details[who]
        total = {"faces": [pick([3, 12])], "total": pick([13, 18])}
        if details["prompt"] and details["prompt"]["kind"] == "roll":
            return do("answer", who, prompt=details["prompt"]["id"], **total)
        if details.get("remedy"):
            return do("remedy_rest", who, remedy=details["remedy"]["name"])
        if "dead" in self.gm.creatures[who]["conditions"]:
            return do("raise_dead", who, result=pick(["one_hp", "whole"]))
        casting = {"casting": pick("abc"), "once": pick([True, False])}
        cure = {"level": pick([1, 4]), "ritual": pick([True, False])}
        happenings = [
            {"kind": "healed", "amount": 2, "cure": cure, **casting},
            {"kind": "stabilising_item", **casting},
            {"kind": "slept", "hours": pick([1, 8, 168]), "cared": pick([True, False])},
            {"kind": "saved", "face": pick([3, 12]), "bonus": 6},
            {"kind": "counted", "counts": dict.fromkeys(self.gm.welcome["manifest"]["mirrors"], 1)},
        ]
        hurt = [each for each, known in self.gm.details.items() if known["treatments"]]
        patient = pick(hurt or [who])
        way = pick([{}, total, {"keep_trying": True}])
        return pick(
            [
                *(do("report", who, happening=each) for each in happenings),
                *[do("treat", who, patient=pick([patient] * 5 + [None]), **way)] * 4,
                *[hit(pick([9, 17]), who=who)] * 2,
                do("mark", who, corrections={"regenerates": pick([True, False])}),
            ]
        )


class Refused(Exception):
    pass


def without_the_table(state):
    *creatures, world = state
    return creatures, {key: value for key, value in world.items() if key not in THE_TABLES}


def test_every_built_in_ruleset_has_campaigns():
    assert SHEETS.keys() == {ruleset.name for ruleset in BUILT_IN}


@pytest.mark.parametrize(
    ("seed", "kind"),
    # Half are played again with injuries, and in half of those the players roll.
    [(n, Campaign) for n in range(CAMPAIGNS)]
    + [(n, CampaignWithInjuries) for n in range(0, CAMPAIGNS, 2)]
    + [(n, CampaignWithRescues) for n in range(0, CAMPAIGNS, 5)],
)
def test_any_undo_is_previewed_and_redone_exactly_and_all_lead_back(new_service, seed, kind):
    service = new_service(prelude=SEED_THE_SERVICE.format(seed)).start()
    campaign, injuries = kind(service, "campaign", seed), kind is CampaignWithInjuries
    start, round_trips = campaign.state(), 0
    rolls = ["players", "service"][(seed + seed // len(SHEETS) + injuries) % 2]
    campaign.command({"do": "settings", "rolls": rolls})
    if injuries:
        campaign.command(campaign.set_table(6))
    for number in range(ENTRIES):
        campaign.play()
        if campaign.entries:
            round_trips += campaign.undo_and_redo(campaign.random.choice(campaign.entries[-25:]))
        if number == ENTRIES // 2:
            before = campaign.state()
            service.kill()
            service.start()
            campaign.reopen()
            assert campaign.state() == before
    assert round_trips > ENTRIES // 4

    for ruleset in SHEETS:
        campaign.command({"do": "ruleset", "ruleset": ruleset})
        campaign.undo_all(but=campaign.ruleset_changes)
        assert campaign.gm.creatures == {}
    campaign.undo_all()
    assert without_the_table(campaign.state()) == without_the_table(start)
