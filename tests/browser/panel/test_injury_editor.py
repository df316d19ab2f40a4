import json
from pathlib import Path

from playwright.sync_api import expect

from bleedout_rules import starter_injuries
from tests.browser.axe import serious_findings
from tests.browser.panel.screen import ALDRIC, HOSTILE, choose, fill, press
from tests.standin.foundry import eventually
from tests.support.steps import add, hit

ROLL_TABLE = Path(__file__).parent / "samples" / "roll-table.json"
SWITCH = "Blows can leave lasting injuries"


class Editor:
    def __init__(self, screen, world):
        self.world, self.settings = world, screen.tab("Settings")
        self.page = screen.page
        self.box = self.settings.get_by_role("group", name="Lasting injuries", exact=True)
        self.rows = self.box.get_by_role("list", name="Injury table").get_by_role("listitem")
        self.entry = self.box.get_by_role("group", name="Edit the injury")
        self.switch = self.box.get_by_label(SWITCH)

    def saved(self):
        return self.world.catch_up().world["options"]["injuries"]

    def save(self):
        press(self.page, "Save options")
        expect(self.page.get_by_role("button", name="Save options")).to_have_count(0)
        return self.saved()

    def bring(self, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        file = {"name": "table.json", "mimeType": "application/json", "buffer": data}
        self.box.get_by_label("An exported roll table").set_input_files(file)


def use(world, table):
    world.command({"do": "settings", "options": {"injuries": {"when": ["down"], "table": table}}})


def test_one_switch_gives_our_table_and_never_loses_an_edited_one(birthright, visit):
    editor = Editor(visit(), birthright)
    editor.switch.click()
    expect(editor.rows).to_have_count(len(starter_injuries()["table"]))
    press(editor.box, "Remove Wrenched knee")
    editor.box.get_by_label("On a big hit").check()
    editor.box.get_by_label("On going down").uncheck()
    fill(editor.box, {"DC of the save": ""})
    press(editor.box, "Add an injury")
    effects = {"str": -1, "dex": -2, "int": -3, "wis": -4, "cha": 5}
    abilities = ["Strength", "Dexterity", "Intelligence", "Wisdom", "Charisma"]
    fill(editor.entry, dict(zip(abilities, effects.values(), strict=True)))
    fill(editor.entry, {"Name": HOSTILE, "Damage types, with commas": " fire,, Ice;FIRE"})
    fill(editor.entry, {"Weight": 4, "Days of rest": 6, "Mended by spell level": 0})
    fill(editor.entry, {"Speed ×": 0.5, "Conditions, with commas": "deafened"})
    # Foundry would take the keys that reach its page for hotkeys.
    editor.page.evaluate("heard = []; addEventListener('keydown', ({ key }) => heard.push(key))")
    editor.entry.get_by_label("Text, which players read").press_sequentially("One\nTwo")
    assert editor.page.evaluate("heard") == []

    edited = editor.save()

    assert (edited["when"], edited["save"]) == (["critical_hit", "big_hit"], None)
    assert edited["table"][0]["name"] == "Rattled wits"
    assert edited["table"][-1] == {
        **{"name": HOSTILE, "text": "One\nTwo", "days": 6, "cured_by": 0, "weight": 4},
        "types": ["fire", "Ice"],
        "effects": effects | {"speed": 0.5, "conditions": ["deafened"]},
    }
    editor.switch.click()
    assert editor.save() is None
    editor = Editor(visit(), birthright)
    editor.switch.click()
    expect(editor.rows.last).to_contain_text(HOSTILE)
    assert editor.save() == edited


def test_each_entry_shows_its_chance_for_each_type_and_a_blow_can_be_given_one(birthright, visit):
    table = [
        {"name": "Limp"},
        {"name": "Burn", "types": ["Fire"], "weight": 3},
        {"name": "Deaf", "types": ["thunder", "sonic"]},
    ]
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    drawer = screen.open("Aldric")
    press(drawer, "Damage…")
    expect(drawer.get_by_label("Amount", exact=True)).to_be_visible()
    expect(drawer.get_by_label("Critical hit")).to_have_count(0)
    rules = {"when": ["critical_hit"], "table": table[1:]}
    birthright.command({"do": "settings", "options": {"injuries": rules}})
    fill(drawer, {"Amount": 1, "Critical hit": True})
    choose(drawer, "Damage type", "thunder")
    press(drawer.get_by_role("form", name="Damage"), "Damage")
    eventually(lambda: birthright.catch_up().creatures["Aldric"]["injuries"], ["Deaf"])

    use(birthright, table)
    editor = Editor(screen, birthright)
    expect(editor.rows.locator(".chances")).to_have_text(
        ["fire 25%, thunder/sonic 50%, other blows 100%", "fire 75%", "thunder/sonic 50%"]
    )
    choose(editor.box, "Show the chances for", "fire")
    expect(editor.rows.locator(".chances")).to_have_text(["fire 25%", "fire 75%"])


def test_a_full_table_fits_a_phone_and_refuses_what_is_past_its_limits(birthright, visit):
    use(birthright, [{"name": f"Injury {n} {'W' * 80}", "text": "x" * 2000} for n in range(500)])
    screen = visit(viewport={"width": 320, "height": 640})
    editor = Editor(screen, birthright)
    expect(editor.box).to_contain_text("it holds 500 entries at most")
    expect(editor.box.get_by_role("button", name="Add an injury")).to_be_disabled()
    press(editor.box, "Bring in a table…")
    press(editor.box, "Bleedout’s own table")
    press(editor.box, "Add to the table")
    expect(editor.box.get_by_role("alert")).to_contain_text("the table holds 500 at most")

    fill(editor.box, {"Find an injury": "INJURY 499"})
    expect(editor.rows).to_have_count(1)
    editor.rows.get_by_role("button").first.click()
    fill(editor.entry, {"Name": f"injury 7 {'w' * 80}", "Text, which players read": "é" * 2001})
    press(editor.entry, "Done")

    expect(editor.entry).to_contain_text("Another entry has this name.")
    expect(editor.entry).to_contain_text("This has 2001 characters, and can have 2000 at most.")
    scroller = screen.page.locator(".scroller").first
    assert scroller.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert serious_findings(screen.page) == []
    fill(editor.entry, {"Name": "Last", "Text, which players read": "🩸" * 2000})
    assert editor.save()["table"][499]["text"] == "🩸" * 2000


def test_a_roll_table_comes_in_with_its_names_weights_and_text(birthright, visit):
    use(birthright, [{"name": "WRENCHED KNEE"}])
    editor = Editor(visit(), birthright)
    press(editor.box, "Bring in a table…")
    for content, refusal in [
        (b'{"results": [', "not JSON"),
        ({"name": "A sword", "type": "weapon"}, "not a Foundry roll table"),
        ({"results": []}, "has no results"),
        ({"results": [{}, {"weight": "heavy"}]}, "Result 2 of the roll table has a weight"),
        ({"results": [{"name": "A", "description": "x" * 2001}]}, "has 2001 characters of text"),
        ({"results": [{}] * 501}, "That would make 501 entries"),
    ]:
        editor.bring(content)
        expect(editor.box.get_by_role("alert")).to_contain_text(refusal)

    editor.bring(b"\xef\xbb\xbf" + ROLL_TABLE.read_bytes())
    fill(editor.box, {"Damage types for all of them": "falling"})
    press(editor.box, "Add to the table")

    _, *added = editor.save()["table"]
    assert [(entry["name"], entry["weight"], entry["text"]) for entry in added] == [
        ("Wrenched knee (2)", 1, "Déjà vu <b>"),
        ("Limp", 4, "Slowed for 1d4 days, see Crutches.\nAlso prone & sore."),
        ("Limp (2)", 2, ""),
        ("Lost tooth", 2, "It whistles."),
        ("Injury 5", 1, ""),
    ]
    assert added[0]["types"] == ["falling"]

    bell = [{"name": "Low", "range": [2, 2]}, {"name": "Mid", "range": [7, 7]}]
    stale = [{"name": "A", "weight": 3000, "range": [1, 1]}, {"name": "B", "range": [2, 2]}]
    for formula, results, weights in [("2d6", bell, [1, 6]), ("1d2", stale, [1000, 1])]:
        press(editor.box, "Bring in a table…")
        editor.bring({"formula": formula, "results": results})
        press(editor.box, "Replace the table")
        assert [entry["weight"] for entry in editor.save()["table"]] == weights
