"""Only a click on a condition's own control is the GM's ruling."""

from tests.browser.systems.worlds import D20, once_in
from tests.browser.table.support import warnings
from tests.standin.foundry import eventually

RULINGS = ("forced_off", "killed_by_gm", "revived_by_gm")
DELETE_EFFECTS = """async uuid => {
    const actor = fromUuidSync(uuid);
    await actor.deleteEmbeddedDocuments("ActiveEffect", [...actor.effects.keys()]);
}"""
SCRIPT = "async ([uuid, status]) => void await fromUuidSync(uuid).toggleStatusEffect(status, {})"


def stunned(table, name="Aldric"):
    who = table.add(name)
    table.gm.damage(who, 9)
    table.expect(who, conditions=["stunned"])
    table.expect_icons(who, "Moderate wound", "Stunned")
    return who


def expect_stun_ruled_off(table, who):
    table.expect(who, conditions=["staggered"])
    table.expect_icons(who, "Moderate wound", "Staggered")
    assert table.kinds(who, *RULINGS) == ["forced_off"]


def expect_dead(table, who, dead):
    eventually(lambda: table.view(who, "wound") == ("dead",), dead)
    eventually(lambda: table.gm.get(who, "flags.bleedout.inbox") or {}, {})
    eventually(lambda: "dead" in table.anna.statuses(who), dead)
    eventually(lambda: table.anna.is_defeated(who), dead)


def undo_last(table, who):
    seq = table.service.history(who=who)[0]["seq"]
    table.service.ask(type="undo", seq=seq)


@once_in("dnd5e", "D35E")
def test_an_importer_that_deletes_every_effect_after_a_click_rules_nothing(table):
    aldric, rat = table.add(), table.add("Rat", owner=None)
    table.gm.damage(aldric, 16)
    table.gm.damage(rat, 1)
    table.override(rat, fate="kill")
    icons = {aldric: ["Serious wound", "Stunned", "Bleeding"], rat: ["Dead"]}
    for who, names in icons.items():
        table.expect_icons(who, *names)

    for who, names in icons.items():
        table.gm.page.locator("#stand-in").click(force=True)
        table.gm.run(DELETE_EFFECTS, who)
        table.expect_icons(who, *names)

    table.expect(aldric, conditions=["bleeding", "stunned"])
    table.expect(rat, wound="dead")
    assert table.kinds(aldric, *RULINGS) == []
    assert table.kinds(rat, *RULINGS) == ["killed_by_gm"]


@once_in("dnd5e")
def test_a_click_accounts_for_one_actor_and_a_scripts_click_for_none(table):
    aldric, mira = stunned(table), stunned(table, "Mira")

    table.gm.toggle_status(aldric, "stunned")
    table.gm.run(SCRIPT, [mira, "stunned"])
    expect_stun_ruled_off(table, aldric)
    table.expect_icons(mira, "Moderate wound", "Stunned")

    sheet = table.gm.open_sheet(mira)
    sheet.get_by_role("button", name="Stunned").dispatch_event("click")
    sheet.locator("[data-action=close]").click()
    table.gm.damage(mira, 1)

    table.expect(mira, wp=12, conditions=["stunned"])
    table.expect_icons(mira, "Moderate wound", "Stunned")
    assert table.kinds(mira, *RULINGS) == []


@once_in(*D20)
def test_a_condition_clicked_off_in_a_detached_sheet_is_an_override(table):
    aldric = stunned(table)
    sheet = table.gm.open_sheet(aldric, detached=True)

    sheet.locator(".conditions").get_by_text("Stunned").click()

    expect_stun_ruled_off(table, aldric)
    sheet.page.close()


@once_in("dnd5e")
def test_the_hud_and_an_effects_row_are_controls_too(table):
    aldric, mira, osric = (stunned(table, name) for name in ("Aldric", "Mira", "Osric"))

    hud = table.gm.open_hud(aldric)
    hud.get_by_role("button", name="Assign Status Effects").click()
    hud.get_by_alt_text("Stunned").click()
    expect_stun_ruled_off(table, aldric)
    table.gm.select()

    sheet = table.gm.open_sheet(mira)
    sheet.locator(".effect", has_text="Stunned").get_by_role("button", name="Toggle").click()
    expect_stun_ruled_off(table, mira)
    sheet.locator("[data-action=close]").click()

    sheet = table.gm.open_sheet(osric)
    sheet.locator(".effect", has_text="Stunned").click(button="right")
    sheet.get_by_role("button", name="Delete").click()
    table.gm.page.get_by_role("button", name="Yes").click()
    expect_stun_ruled_off(table, osric)
    sheet.locator("[data-action=close]").click()


@once_in(*D20)
def test_the_gms_dead_kills_and_can_be_taken_back(table):
    orc = table.add("Orc", owner=None)
    table.gm.start_combat(orc)
    table.gm.damage(orc, 23)
    table.expect(orc, wound="critical")
    eventually(lambda: "unconscious" in table.gm.statuses(orc), True)

    for click in (
        lambda: table.gm.toggle_status(orc, "dead"),
        lambda: table.gm.toggle_defeated("Orc"),
    ):
        click()
        expect_dead(table, orc, True)
        table.expect_icons(orc, "Dead")
        undo_last(table, orc)
        expect_dead(table, orc, False)
        table.expect(orc, wound="critical", lethal=1)
        eventually(lambda: "unconscious" in table.gm.statuses(orc), True)

    table.gm.toggle_defeated("Orc")
    expect_dead(table, orc, True)
    table.expect_icons(orc, "Dead")
    table.gm.toggle_defeated("Orc")
    expect_dead(table, orc, False)
    assert table.kinds(orc, *RULINGS)[-2:] == ["killed_by_gm", "revived_by_gm"]


@once_in("dnd5e", "D35E")
def test_dead_kills_by_the_gms_click_on_a_sheet_and_by_nobody_elses(table):
    aldric, mira, rat = table.add(), table.add("Mira"), table.add("Rat", owner=None)

    table.anna.toggle_status(aldric, "dead")
    table.gm.run(SCRIPT, [mira, "dead"])
    sheet = table.gm.open_sheet(rat)
    sheet.locator(".conditions").get_by_text("Dead").click()

    table.expect(rat, wound="dead")
    table.expect_icons(rat, "Dead")
    assert table.kinds(rat, *RULINGS) == ["killed_by_gm"]
    for who in (aldric, mira):
        table.expect(who, wound="unhurt")
    sheet.locator("[data-action=close]").click()


@once_in("dnd5e")
def test_a_click_that_only_looks_at_an_effects_row_rules_nothing(table):
    aldric = stunned(table)
    sheet = table.gm.open_sheet(aldric)
    sheet.locator(".effect", has_text="Stunned").click(position={"x": 3, "y": 3})

    table.gm.run(SCRIPT, [aldric, "stunned"])

    table.expect_icons(aldric, "Moderate wound", "Stunned")
    assert table.kinds(aldric, *RULINGS) == []
    sheet.locator("[data-action=close]").click()


@once_in("dnd5e", "D35E")
def test_the_gms_click_on_stable_stabilises_and_a_scripts_dead_is_reported(table):
    orc, troll = (table.add(name, owner=None) for name in ("Orc", "Troll"))
    table.gm.damage([orc, troll], 16)
    for who in (orc, troll):
        table.expect_icons(who, "Serious wound", "Stunned", "Bleeding")

    table.gm.toggle_status(orc, "stable")
    table.gm.run(SCRIPT, [troll, "dead"])

    table.expect(orc, conditions=["stable", "staggered"])
    table.expect_icons(orc, "Serious wound", "Staggered", "Stable")
    eventually(lambda: len(warnings(table.gm, "Troll is marked Dead")), 1)
