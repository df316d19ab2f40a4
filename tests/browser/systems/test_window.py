"""The "Game system" window."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.systems.worlds import Table, sampled
from tests.standin.foundry import eventually


def open_window(seat):
    """From Foundry's settings, which the stand-in shows under the chat."""
    seat.page.locator("#settings").get_by_role("button", name="Game system").click()
    return seat.page.locator("#bleedout-system")


def run_check(window):
    """Returns the text of each line that failed."""
    window.get_by_role("button", name="Run the check").click()
    expect(window.get_by_role("button", name="Copy report")).to_be_visible()
    return window.get_by_role("listitem").filter(has_text="Failed").all_inner_texts()


def leave(seat, window):
    window.get_by_role("button", name="Leave…").click()
    seat.page.get_by_role("button", name="Yes").click()
    eventually(lambda: any("has left" in text for text in seat.notifications()), True)
    seat.foundry.catch_up()


def close(window):
    window.locator("[data-action=close]").click()


@sampled(
    "dnd5e-v13",
    "dnd5e-6.0.3-v14",
    "pf1-10.8-v13",
    "pf1-v14",
    "D35E-v14",
    "worldbuilding-v13",
    "custom-system-builder-v14",
)
def test_the_check_passes_and_leaves_nothing_behind(table):
    aldric = table.add()
    table.expect(aldric, hp=8)
    cards = table.gm.cards()
    window = open_window(table.gm)

    assert run_check(window) == []

    expect(window.get_by_role("listitem")).to_have_count(12)
    expect(window.get_by_role("status")).to_have_text("Every check passed.")
    assert table.gm.run("game.actors.map(actor => actor.uuid)") == [aldric]
    assert list(table.service.catch_up().creatures) == [aldric]
    assert table.gm.cards() == cards
    close(window)


def test_the_check_names_each_cause_and_its_report_holds_no_secret(foundry, service):
    world = foundry("dnd5e", 14)
    gm = world.join_gm(permissions=["clipboard-read", "clipboard-write"])
    gm.pair(service, "birthright")
    gm.add("The Masked Duke")
    gm.run("void Hooks.on('preCreateActiveEffect', effect => !effect.statuses.has('prone'))")
    gm.run("void Hooks.on('dnd5e.preApplyDamage', actor => actor.system.attributes.hp.value > 0)")
    window = open_window(gm)

    settings, at_zero, conditions = run_check(window)

    assert "Bloodied" in settings
    assert "Damage at 0 hit points" in at_zero
    assert "refused or removed: Prone." in conditions
    assert gm.run("game.actors.size") == 1
    window.get_by_role("button", name="Copy report").click()
    eventually(lambda: any("clipboard" in text for text in gm.notifications()), True)
    report = gm.run("navigator.clipboard.readText()")
    assert "dnd5e 5.3.3" in report
    assert (report.count("Passed: "), report.count("Failed: ")) == (9, 3)
    assert not any(secret in report for secret in (service.token, str(service.port), "Duke"))
    for theme in ("dark", "light"):
        gm.set_theme(theme)
        assert serious_findings(gm.page, "#bleedout-system") == []


def test_the_check_of_an_unpaired_world_tries_everything_else(foundry):
    gm = foundry("pf1").join_gm()

    window = open_window(gm)

    [failed] = run_check(window)

    assert "not paired" in failed
    expect(window.get_by_role("listitem")).to_have_count(12)


def test_fields_are_chosen_and_checked_before_pairing(foundry, service):
    world = foundry("worldbuilding")
    gm = world.join_gm()
    mira = gm.add("Mira", owner="Anna", grit=3)
    window = open_window(gm)
    window.get_by_label("Constitution bonus").select_option("system.attributes.grit.value")
    window.get_by_label("Strength").select_option("")
    window.get_by_role("button", name="Save fields").click()
    expect(window.get_by_role("button", name="Save fields")).to_be_disabled()

    assert "No actor has a readable value for: Strength." in run_check(window)[0]

    table = Table(world, service, "novus", gm=gm, with_player=False)
    table.expect(mira, hp=8)
    assert table.sheet(mira)["con_bonus"] == 3


RIVALS = {"variants": {"pc": {"useWoundsAndVigor": True}, "npc": {"useWoundThresholds": 1}}}


@pytest.mark.parametrize(
    ("system", "version", "setting", "value", "words"),
    [
        ("dnd5e", None, "dnd5e.bloodied", "all", "Bloodied"),
        ("dnd5e", "6.0.3", "dnd5e.autoApplyDowned", "npcs", "at 0 hit points"),
        ("pf1", None, "pf1.healthConfig", RIVALS, "Wounds and Vigor"),
        ("pf1", "10.8", "pf1.healthConfig", RIVALS, "Wound Thresholds"),
        ("D35E", None, "D35E.healthConfig", RIVALS, "Wounds and Vigor"),
    ],
)
def test_a_conflict_is_fixed_by_a_button_and_put_back_on_leaving(
    foundry, system, version, setting, value, words
):
    gm = foundry(system, 14 if version == "6.0.3" else 13, version=version).join_gm()
    gm.set_setting(setting, value)
    read_setting = "name => JSON.stringify(game.settings.get(...name.split('.')))"
    before = gm.run(read_setting, setting)
    window = open_window(gm)

    window.get_by_role("button", name=words).dblclick()

    expect(window.get_by_text(words)).to_have_count(0)
    # The second click did not land on another conflict, which had moved under the pointer.
    switched_off = gm.run("game.settings.get('bleedout', 'switchedOff')")
    assert len(switched_off) == 1
    gm.reload()
    window = open_window(gm)
    expect(window).not_to_contain_text(words)

    leave(gm, window)

    assert gm.run(read_setting, setting) == before


def test_leaving_closes_open_prompts_and_keeps_a_setting_that_the_gm_chose_since(foundry, service):
    table = Table(foundry("dnd5e", 14, drawn_on_demand=True), service, "birthright")
    table.gm.set_setting("dnd5e.bloodied", "all")
    window = open_window(table.gm)
    window.get_by_role("button", name="Bloodied").click()
    expect(window.get_by_text("Bloodied")).to_have_count(0)
    table.service.command({"do": "settings", "rolls": "players"})
    table.gm.damage(table.add(), 16)
    prompt = table.anna.page.locator("#chat .bleedout-card", has_text="Fortitude DC")
    expect(prompt.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    table.gm.set_setting("dnd5e.bloodied", "player")

    leave(table.gm, window)

    expect(prompt).to_have_attribute("data-settled", "")
    expect(prompt.get_by_role("button")).to_have_count(0)
    assert table.gm.run("game.settings.get('dnd5e', 'bloodied')") == "player"


def test_each_button_acts_once_when_double_clicked(foundry, service):
    table = Table(
        foundry("worldbuilding", 14, drawn_on_demand=True), service, "novus", with_player=False
    )
    gm, writes = table.gm, table.world.writes
    table.expect(table.add(grit=3), hp=8)
    gm.run("window.copies = 0; game.clipboard.copyPlainText = async () => ++window.copies; null")
    window = open_window(gm)
    writes.clear()

    window.get_by_label("Constitution bonus").select_option("system.attributes.grit.value")
    window.get_by_role("button", name="Save fields").dblclick()
    expect(window.get_by_role("button", name="Save fields")).to_be_disabled()
    window.get_by_role("button", name="Run the check").dblclick()
    window.get_by_role("button", name="Copy report").dblclick()
    window.get_by_role("button", name="Leave…").dblclick()

    made = [write.kind for write in writes if write.action == "create"]
    assert (made.count("Actor"), sum(write.kind == "Setting" for write in writes)) == (1, 1)
    assert gm.run("window.copies") == 1
    # The dialog's button may be what is under the pointer when the second click comes.
    yes = gm.page.get_by_role("button", name="Yes")
    yes.hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    assert gm.run("game.settings.get('bleedout', 'world').ruleset") == "novus"
    yes.dblclick()
    eventually(lambda: sum("has left" in text for text in gm.notifications()), 1)


def test_an_actor_with_no_hit_points_is_listed_once_it_is_in_play(foundry, service):
    table = Table(
        foundry("dnd5e", 14, drawn_on_demand=True), service, "birthright", with_player=False
    )
    table.gm.make_actor("Blank", hp=0)
    statue = table.add("<b>Statue</b>", owner=None, hp=0)
    table.add()

    dock = table.gm.page.locator("#bleedout-dock")
    dock.get_by_role("button", name="1 thing needs you").click()
    expect(dock).to_contain_text("<b>Statue</b>")
    listed = open_window(table.gm).get_by_role("region", name="Unreadable hit points")
    expect(listed.get_by_role("listitem")).to_have_text(["<b>Statue</b>"])
    assert serious_findings(table.gm.page, "#bleedout-system") == []

    table.gm.edit_sheet(statue, hp=5, max=5)

    expect(listed).to_have_count(0)
    expect(dock).not_to_contain_text("Statue")


def test_the_gm_picks_paths_from_a_real_actor_with_a_live_preview(foundry, service):
    table = Table(
        foundry("worldbuilding", 14, drawn_on_demand=True), service, "novus", with_player=False
    )
    name = "<img src=x onerror=alert(1)>"
    mira = table.add(name, grit=3)
    table.expect(mira, hp=8)
    window = open_window(table.gm)
    bonus = window.get_by_role("row", name="Constitution bonus")
    expect(window.get_by_label("Show the fields of")).to_contain_text(name)
    expect(bonus).to_contain_text("Not found")

    bonus.get_by_role("combobox").select_option("system.attributes.grit.value")
    expect(bonus.get_by_role("cell").last).to_have_text("3")
    assert "con_bonus" in table.service.catch_up().details[mira]["unread"]
    assert serious_findings(table.gm.page, "#bleedout-system") == []
    window.get_by_role("button", name="Save fields").click()

    eventually(lambda: table.sheet(mira).get("con_bonus"), 3)


def test_hit_points_may_live_in_a_resource_of_the_gms_choosing(foundry, service):
    world = foundry("worldbuilding")
    gm = world.join_gm()
    hits = {"dtype": "Resource", "value": 30, "min": -2, "max": 32}
    bar = {"system.attributes.hits": hits, "prototypeToken.bar1.attribute": "attributes.hits"}
    mira = gm.add("Mira", owner="Anna", data=bar)
    window = open_window(gm)
    window.get_by_label("Current hit points").select_option("system.attributes.hits.value")
    window.get_by_label("Maximum hit points").select_option("system.attributes.hits.max")
    window.get_by_role("button", name="Save fields").click()
    expect(window.get_by_role("button", name="Save fields")).to_be_disabled()
    table = Table(world, service, "novus", gm=gm, with_player=False)

    gm.type_on_bar(mira, "-35")

    table.expect(mira, hp=-5, max_hp=32)
    assert (gm.get(mira, "system.attributes.hits.value"), gm.hp(mira)) == (-2, 8)


def test_an_unknown_system_is_played_by_its_token_bar(foundry, service):
    table = Table(foundry("homebrew", 14, drawn_on_demand=True), service, "novus")
    aldric = table.add(con_bonus=2)

    table.anna.type_on_bar(aldric, "-11")

    table.expect(aldric, hp=-3)
    table.expect_icons(aldric, "Dying", "Helpless")
    assert table.anna.hp(aldric) == 0
    window = open_window(table.gm)
    expect(window).to_contain_text("has no built-in support")
    assert run_check(window) == []


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v13", "worldbuilding-v13")
def test_leaving_removes_every_effect_item_and_flag_and_keeps_the_dead(foundry, service, world):
    system, version, generation = world
    world = foundry(system, generation, version=version, drawn_on_demand=True)
    table = Table(world, service, "birthright")
    aldric, goblin, rat = table.add(), table.add("Goblin", owner=None), table.add("Rat", owner=None)
    table.gm.damage([aldric, goblin], 16)
    table.gm.damage(rat, 1)
    table.override(rat, fate="kill")
    table.gm.toggle_status(aldric, "prone")
    table.gm.start_combat(rat)
    eventually(lambda: table.gm.is_defeated(rat), True)
    eventually(lambda: [table.modifiers(who) for who in (aldric, goblin)], [[-2, -3]] * 2)
    eventually(lambda: "dead" in table.gm.statuses(rat), True)
    effects = {"str": -2, "conditions": ["deafened"]}
    table.service.command({"do": "write_injury", "who": aldric, "name": "Ear", "effects": effects})
    eventually(lambda: table.modifiers(aldric), [-3, -3])

    leave(table.gm, open_window(table.gm))

    table.expect_icons(aldric, "Prone")
    assert (table.anna.statuses(goblin), table.anna.statuses(rat)) == ([], ["dead"])
    assert table.anna.is_defeated(rat)
    assert "bleedout" not in table.anna.run("JSON.stringify(game.combat)")
    for who in (aldric, goblin, rat):
        # Where Dead has no id of its own, the corpse's effect keeps the one that it was made with.
        assert "bleedout" not in str(table.anna.source(who)).replace("bleedoutdead0000", "")
        assert table.modifiers(who) == [2, 1]
