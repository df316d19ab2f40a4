"""The preview of an undo against what that undo then does."""

from playwright.sync_api import expect

from bleedout_bridge.protocol.replies import Details, Settings, WorldInfo
from bleedout_rules import RULESETS
from bleedout_rules.core.status import Status
from tests.browser.panel.screen import ALDRIC, CLERIC, NOVUS_HERO, press
from tests.support.steps import add, hit

DAY = 86_400
VIEWS = [RULESETS[name].view_model for name in ("birthright", "novus")]
MODELS = [*VIEWS, Details, Status, WorldInfo, Settings]
# Their own fields are compared.
NESTED = {"status", "settings"}
# Each is named only where the fields that it restates do not already tell of it.
RESTATING = {"severity", "at_risk", "round_seconds", "players_can_roll", "marks", "queued", "steps"}
RESTATING |= {"system_rules", "hampered", "treatments", "own_treatments", "treats_with"}
# A death that waits is shown by its pools alone.
OF_THE_DEAD = {"wound", "conditions", "penalty", "treated", "bleeds"}
NEVER_UNDONE = {"id", "instance", "title", "table", "combatants", "calendar"}
NEVER_UNDONE |= {"inherited", "linked", "helpless", "shape_of"}
LINES = """preview => Object.fromEntries([...preview.querySelectorAll("dt")].map(name => [
    name.textContent,
    [...name.nextElementSibling.querySelectorAll("li")].map(line => line.dataset.field),
]))"""


def fields_of(client):
    """Every field of the world and of each creature, by the name that the preview gives it."""
    client.catch_up()
    fields = {"world": client.world | client.world["settings"] | {"name": "The world"}}
    for who, details in client.details.items():
        view, prompt = client.creatures[who], details["prompt"]
        if prompt:
            unsettled = OF_THE_DEAD if prompt["kind"] == "death" else ()
            view = view | {k: v for k, v in prompt["view"].items() if k not in unsettled}
        fields[who] = {"remedy": None, "carried_over": None} | view | details | details["status"]
    return fields


def differing(before, after):
    if before is None or after is None:
        return {"presence"}
    changed = {field for field in before.keys() & after.keys() if before[field] != after[field]}
    if "reasons" in changed:
        # A reason that comes or goes is told by its condition.
        shared = (before["reasons"].keys() & after["reasons"].keys()) - {"wound"}
        if all(before["reasons"][key] == after["reasons"][key] for key in shared):
            changed.remove("reasons")
    return changed - NESTED - RESTATING


class Undoer:
    def __init__(self, client, screen):
        self.client, self.screen, self.named = client, screen, set()
        screen.tab("History")

    def check(self, *steps, says=(), origin="gm"):
        """Plays the steps, holds the preview of their undo to the real one, and redoes them."""
        result = self.client.command(*steps, origin=origin)
        entry = self.screen.entry(result)
        press(entry, "Undo…")
        expect(entry.get_by_role("button", name="Confirm undo")).to_be_enabled()
        preview = entry.locator(".preview")
        for text in says:
            expect(preview).to_contain_text(text)
        shown = preview.evaluate(LINES)

        before = fields_of(self.client)
        self.client.ask(type="undo", seq=result["seq"])
        after = fields_of(self.client)
        self.client.ask(type="redo", seq=result["seq"])
        real = {
            (before.get(who) or after[who])["name"]: differing(before.get(who), after.get(who))
            for who in before | after
        }
        told = {name: set(fields) - RESTATING for name, fields in shown.items()}
        assert told == {name: fields for name, fields in real.items() if fields}, steps
        assert told, steps
        self.named |= {field for fields in told.values() for field in fields}


def mark(who, **fields):
    return {"do": "mark", "who": who, **fields}


def settings(**fields):
    return {"do": "settings", **fields}


def birthright_story(check, client):
    check(add("Aldric", ALDRIC, player=True), add("Osric", CLERIC), says=["Is removed"])
    check(mark("Aldric", corrections={"hp": 9, "str": 18}), says=["Maximum HP 9 → 8", "WP 15 → 14"])
    check(mark("Osric", name="Brother Osric", player=True), says=["Name Brother Osric → Osric"])
    check(mark("Osric", tracked=False, paused=True), says=["no longer Not tracked"])
    client.command(mark("Osric", tracked=True, paused=False))
    check(mark("Osric", corrections={"heal": 30}), says=["Heal: 30 → 14"])
    check(
        {"do": "override", "who": "Osric", "set": {"temp_hp": 3}, "force": {"prone": True}},
        {"do": "ability_damage", "who": "Osric", "ability": "wis", "amount": 2},
        says=["Prone is no longer forced"],
    )
    check({"do": "write_injury", "who": "Osric", "name": "Limp"}, says=["Limp"])
    check(settings(options={"light_trauma": "every_blow"}), says=["On every blow → On the blow"])
    check(settings(rolls="players", share_odds=True, paused=True, approval="none"))
    client.command(settings(paused=False, approval="deaths"))
    check(hit(17, who="Aldric"), says=["HP 0 → 9", "no longer waits"])
    check(hit(1, who="Aldric"), says=["Steps waiting: Damage 17, Damage 1 → Damage 17"])
    client.command(settings(rolls="service"))
    check({"do": "assign", "who": "Aldric", "healer": "Osric"}, says=["Care: "])
    check({"do": "override", "who": "Aldric", "fate": "stabilise"})
    check({"do": "first_aid", "who": "Aldric", "heal": 30}, says=["no longer Treated"])
    plan = {"activity": "complete", "carer": "Osric"}
    check({"do": "plan_rest", "who": "Aldric", "plan": plan, "left_out": True}, hit(1, who="Osric"))
    check({"do": "downtime", "days": 1, "plans": {"Aldric": plan}})

    # One lethal point, a failed survival roll, and 5 rounds to live.
    client.command(add("Bran", ALDRIC))
    check(hit(23, 1, 5, who="Bran"))
    check({"do": "advance", "who": "Bran", "rounds": 1}, says=["4 rounds → Death in 5 rounds"])
    client.command({"do": "override", "who": "Bran", "fate": "kill"})
    check({"do": "override", "who": "Bran", "set": {"lethal": 6}}, says=["Lethal 6 → 1"])
    check({"do": "remove", "who": "Bran"}, says=["Comes back at 0/8 HP, Dead"])


def novus_story(check, client):
    check({"do": "ruleset", "ruleset": "novus"}, says=["Ruleset Novus → Birthright"])
    orc = {"do": "track", "who": "Orc", "name": "Orc", "sheet": {"hp": 99}, "unread": ["con"]}
    client.command({"do": "clock", "time": 0}, add("Mira", NOVUS_HERO, player=True), orc)
    check(mark("Orc", corrections={"con": 12, "important": True}), says=["Important: Yes → No"])
    check(
        hit(0, who="Orc", bleed=1), {"do": "stat_damage", "who": "Orc", "stat": "con", "amount": 1}
    )
    check({"do": "treat", "who": "Mira", "patient": "Orc", "faces": [2, 3]}, origin="player")
    client.command({"do": "clock", "time": DAY})
    check({"do": "held_time", "choice": "skip"}, says=["Time held back: none → 1 day from Orc"])
    client.command({"do": "override", "who": "Orc", "set": {"bleeds": [], "hp": 1}})
    client.command({"do": "clock", "time": 2 * DAY})
    check({"do": "downtime", "days": 3, "plans": {"Orc": {}}})
    client.command(orc | {"who": "Wolf", "name": "Wolf", "shape_of": "Mira"})
    check(hit(100, who="Wolf"), says=["HP 0 → 99", "what its true form takes"])
    check(hit(60, who="Mira"), says=["no longer waits (Would die)"])


def test_the_preview_names_every_field_that_the_undo_changes(service, visit):
    table = service.connect("world", role="table")
    undoer = Undoer(table, visit())
    birthright_story(undoer.check, table)
    novus_story(undoer.check, table)

    # A field that is added to the protocol fails here until one of the stories changes it.
    fields = {field for model in MODELS for field in model.model_fields}
    assert fields - undoer.named == NESTED | RESTATING | NEVER_UNDONE
