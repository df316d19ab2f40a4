"""Modules that work against the rules, as the "Game system" window names and mends them."""

import re

from playwright.sync_api import expect

from tests.browser.systems.test_window import leave, open_window, run_check
from tests.browser.systems.worlds import Table
from tests.standin.foundry import eventually

MODULES = {
    "midi-qol": "14.6.12",
    "monks-combat-details": "14.02",
    "combatbooster": "5.0.0",
    "healthEstimate": "35.1.0",
    "rest-recovery": "5.2.4",
    "mmm": "5.0.1",
}
SETTINGS = """ids => Object.fromEntries([...game.settings.settings.values()]
    .filter(({ namespace }) => ids.includes(namespace))
    .map(({ id, namespace, key }) => [id, game.settings.get(namespace, key)]))"""


def expect_conflicts(window, *words):
    rows = window.get_by_role("region", name="Conflicts").locator(".bleedout-note")
    expect(rows).to_have_text([re.compile(each) for each in words])
    return rows


def fix_all(window):
    buttons = window.get_by_role("button", name=re.compile("^Switch it off"))
    for left in reversed(range(buttons.count())):
        # Two presses at one spot in quick succession would count as a double click.
        buttons.first.press("Enter")
        expect(buttons).to_have_count(left)


def test_each_conflict_is_named_for_the_rules_in_play_then_fixed_and_put_back(foundry, service):
    table = Table(
        foundry("dnd5e", 14, modules=MODULES, drawn_on_demand=True), service, "birthright"
    )
    gm = table.gm
    gm.set_setting("midi-qol.ConfigSettings", {"addDead": "overlay", "enforceDeathSaves": True})
    gm.set_setting("combatbooster.markDefeated", True)
    gm.set_setting("combatbooster.moveToPile", True)
    before = gm.run(SETTINGS, list(MODULES))
    window = open_window(gm)
    at_zero = [
        "Midi-QOL counts",
        "Midi-QOL knocks",
        "Mark Defeated",
        "Body Pile",
        "Health Estimate",
    ]
    expect_conflicts(window, *at_zero, "Monk’s", "Rest Recovery gives", "On Unconscious")
    (failed,) = [line for line in run_check(window) if "other modules" in line]
    assert all(words in failed for words in at_zero)

    fix_all(window)
    aldric, orc = table.add(), table.add("Orc", owner=None)
    gm.start_combat(aldric, orc)
    for who in (aldric, orc):
        gm.damage(who, 9)
        table.expect(who, hp=0, wp=13)
        assert not {"dead", "unconscious"} & set(gm.statuses(who))
    assert not gm.is_defeated(orc)
    gm.end_combat()
    mira = table.add("Mira", hp=1, max=20)
    gm.rest(mira)
    # A night gives her level plus her Constitution modifier. Rest Recovery would give all.
    table.expect(mira, hp=4)

    table.service.command({"do": "ruleset", "ruleset": "fifth"})
    gm.set_setting("midi-qol.ConfigSettings", {"addDead": "none", "enforceDeathSaves": True})
    expect_conflicts(window, "Midi-QOL counts", "Rest Recovery limits")
    fix_all(window)
    gm.set_setting("monks-combat-details.auto-defeated", "npc-zero")
    table.service.command({"do": "settings", "options": {"injuries": {}}})
    expect_conflicts(window, "four triggers")
    gm.set_setting("monks-combat-details.auto-defeated", "all-zero")
    expect_conflicts(window, "Monk’s", "four triggers")
    fix_all(window)

    leave(gm, window)
    chosen_since = {"monks-combat-details.auto-defeated": "all-zero"}
    assert gm.run(SETTINGS, list(MODULES)) == before | chosen_since


def test_modules_left_as_they_are_do_what_the_window_says(foundry, service):
    modules = {name: MODULES[name] for name in ("monks-combat-details", "rest-recovery", "mmm")}
    table = Table(
        foundry("dnd5e", 13, modules=modules, drawn_on_demand=True), service, "birthright"
    )
    gm, aldric, orc = table.gm, table.add(), table.add("Orc", owner=None)
    gm.start_combat(orc)
    for who in (aldric, orc):
        gm.damage(who, 9)
        table.expect(who, wp=13)
    eventually(lambda: gm.is_defeated(orc), True)
    eventually(lambda: "Roll for a malady: applyOnDown" in gm.cards(), True)
    gm.rest(aldric)
    table.expect(aldric, hp=8)


def test_a_module_that_no_setting_can_mend_is_named_with_no_button(foundry, service):
    gm = foundry("pf1", 13, modules={"nevelas-automation-suite": "2.2.9"}).join_gm()
    gm.pair(service, "third")
    rows = expect_conflicts(open_window(gm), "Nevela’s .* disable the module")
    expect(rows.get_by_role("button")).to_have_count(0)
