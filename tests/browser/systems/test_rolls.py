"""Rolls through each system's own dialog, and the wait before its attacks and spells."""

import pytest
from playwright.sync_api import expect

from tests.browser.systems.worlds import D20, once_in
from tests.browser.ui.evening import ALWAYS_FAILS, button
from tests.standin.foundry import eventually

OWN_MESSAGES = "game.messages.filter((each) => each.isAuthor && each.isRoll).length"
ATTACK = """(who) => {
    window.attack = standin.actions.use(who, [], { kind: "weapon", name: "Longsword" }, true);
}"""


@pytest.fixture
def players_roll(table):
    table.service.command({"do": "settings", "rolls": "players"})
    yield
    table.service.command({"do": "settings", "rolls": "service"})


def wounded(table, name="Aldric", **details):
    who = table.add(name, **details)
    table.gm.damage(who, 1)
    table.override(who, set={"wp": 12})
    table.expect_icons(who, "Moderate wound", "Staggered")
    return who


def dock(table):
    return table.anna.page.locator("#bleedout-dock")


def roll_in_dialog(table, bonus, way):
    dialog = table.anna.page.locator("dialog.dialog")
    box = dialog.get_by_label("Situational bonus")
    box.fill(" + ".join(filter(None, [box.input_value(), bonus])))
    button(dialog, way).click()
    expect(dialog).to_have_count(0)


def rolls(table, who, *kinds):
    found = [event["roll"] for event in table.events(who, *kinds)]
    return [(roll["faces"], roll["total"], roll["source"]) for roll in found]


@once_in(*D20)
def test_a_save_and_a_treatments_check_count_what_the_dialog_adds(table, players_roll):
    anna, aldric = table.anna, wounded(table, fort=2, heal=3)
    is_5e = table.system == "dnd5e"
    table.service.command({"do": "exert", "who": aldric})
    anna.load_dice(*([4] if is_5e else []), 10, 3)

    button(dock(table), "Roll from sheet…").dblclick()
    roll_in_dialog(table, "1d4", "Advantage" if is_5e else "Roll")

    # 10 + 2 would fail DC 15.
    eventually(lambda: rolls(table, aldric, "exertion_borne"), [([10], 15, "player")])

    button(dock(table), "Treat…").click()
    window = anna.page.locator("#bleedout-treat")
    button(window, "Start").click()
    expect(window).to_contain_text("First aid, 10 minutes left.")
    table.gm.advance_time(600)
    if not is_5e:
        button(window, "Roll from sheet…").click()
        roll_in_dialog(table, "", "Take 10")
        eventually(lambda: "taking 10" in anna.notifications()[-1], True)
    anna.load_dice(10)
    button(window, "Roll from sheet…").click()
    roll_in_dialog(table, "2", "Normal" if is_5e else "Roll")

    eventually(lambda: rolls(table, aldric, "treated"), [([10], 15, "player")])
    anna.run("foundry.applications.instances.get('bleedout-treat').close().then(() => null)")


@once_in(*D20)
def test_the_gms_correction_counts_or_the_dialog_is_not_offered(table, players_roll):
    aldric = wounded(table, fort=2)
    mark = {"do": "mark", "who": aldric, "corrections": {"fort": 9}}
    table.service.command(mark, {"do": "exert", "who": aldric})
    expect(button(dock(table), "Roll")).to_be_visible()
    if table.system == "D35E":
        expect(button(dock(table), "Roll from sheet…")).to_have_count(0)
        return
    table.anna.load_dice(6)

    button(dock(table), "Roll from sheet…").click()
    roll_in_dialog(table, "", "Normal" if table.system == "dnd5e" else "Roll")

    eventually(lambda: rolls(table, aldric, "exertion_borne"), [([6], 15, "player")])


@once_in(*D20)
def test_an_action_that_exertion_loses_is_never_rolled(table):
    gm, anna = table.gm, table.anna
    aldric, mira = (wounded(table, name, fort=ALWAYS_FAILS) for name in ("Aldric", "Mira"))
    orc = wounded(table, "Orc", owner=None, fort=ALWAYS_FAILS)
    before = anna.run(OWN_MESSAGES)
    orcs_rolls = "game.messages.filter((it) => it.isRoll && it.speaker.alias === 'Orc').length"

    anna.attack(aldric)
    anna.attack(aldric)
    anna.cast(mira, "Scorching Ray", attack=True)
    gm.attack(orc)

    assert (anna.run(OWN_MESSAGES), gm.run(orcs_rolls)) == (before, 0)
    assert anna.notifications()[-1] == "Mira loses the action, so nothing is rolled."
    table.expect(mira, wp=12)
    efforts = ("exertion_overwhelmed", "refused_unconscious")
    assert [table.kinds(who, *efforts) for who in (aldric, mira)] == [[*efforts], [efforts[0]]]


@once_in(*D20)
def test_an_attack_waits_for_its_players_save(table, players_roll):
    anna, aldric = table.anna, wounded(table)
    before = anna.run(OWN_MESSAGES)

    anna.run(ATTACK, aldric)
    expect(button(dock(table), "Roll")).to_be_visible()
    assert anna.run(OWN_MESSAGES) == before
    button(dock(table), "Roll").click()
    anna.run("attack")

    assert anna.run(OWN_MESSAGES) == before + 2
    table.expect(aldric, wp=12)
    assert table.kinds(aldric, "exertion_borne") == ["exertion_borne"]


@once_in("dnd5e")
def test_a_prompted_death_save_from_the_sheet_counts_once(fifth):
    aldric = fifth.add(fort=2)
    fifth.gm.damage(aldric, 8)
    fifth.expect(aldric, hp=0)
    fifth.service.command({"do": "settings", "rolls": "players"})
    fifth.service.command({"do": "start_turn", "who": aldric})
    fifth.anna.load_dice(12)

    button(dock(fifth), "Roll from sheet…").click()
    fifth.anna.page.locator("dialog.dialog").get_by_role("button", name="Roll").click()

    fifth.expect(aldric, successes=1, failures=0)
    assert rolls(fifth, aldric, "save_passed") == [([12], 12, "player")]
    fifth.service.command({"do": "settings", "rolls": "service"})
