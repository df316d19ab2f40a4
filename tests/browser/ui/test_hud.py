from playwright.sync_api import expect

from tests.browser.table.support import sampled_on
from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    api,
    button,
    cards,
    painted,
    palette,
    panel,
    state,
)
from tests.browser.ui.test_double_clicks import HudPresses
from tests.standin.foundry import eventually


@sampled_on(13)
def test_quick_damage_hits_the_controlled_tokens_as_one_action(evening, generation):
    table = evening(generation=generation)
    gm, struck, spared = table.gm, [table.goblin(), table.goblin()], table.goblin()
    gm.select(*struck)
    hud = palette(gm, struck[0])
    expect(hud).to_contain_text("2 creatures")

    gm.page.keyboard.type("10\n")

    eventually(lambda: [gm.hp(who) for who in [*struck, spared]], [0, 0, 8])
    assert [action["who"] for action in table.actions("damage")] == [struck]
    expect(hud.get_by_label("Amount")).to_have_value("")

    # Typing goes on across a change to the actor, but the focus is not taken back once it has left.
    gm.page.keyboard.type("0")
    gm.update(struck[0], {"name": "Grik"})
    gm.page.keyboard.type("3")
    expect(hud.get_by_label("Amount")).to_have_value("03")
    hud.get_by_label("Amount").blur()
    gm.update(struck[0], {"name": "Grak"})
    painted(gm)
    expect(hud.get_by_label("Amount")).not_to_be_focused()
    button(hud, "Restore").click()
    eventually(lambda: [gm.hp(who) for who in struck], [3, 3])


def test_only_a_whole_number_is_sent_and_it_waits_while_the_service_is_off(evening, service):
    table = evening()
    hud = palette(table.gm, table.aldric)

    for amount in ["", "0", "-3", "2.5", "1000001", "1"]:
        hud.get_by_label("Amount").fill(amount)
        hud.get_by_label("Amount").press("Enter")

    eventually(lambda: table.gm.hp(table.aldric), 7)
    assert len(table.actions("damage")) == 1
    assert table.gm.notifications() == []

    service.stop()
    del table.journal
    expect(state(table.gm)).to_have_text("Bleedout offline")
    hud.get_by_label("Amount").fill("9")
    hud.get_by_label("Amount").press("Enter")
    expect(state(table.gm)).to_contain_text("1 hit waits")
    service.start()
    eventually(lambda: table.view(table.aldric, "hp", "wp"), (0, 12))


def test_under_novus_a_hit_can_bleed_and_bleeding_can_be_added_to_it(evening):
    table = evening("novus", hp=20)
    hud = palette(table.gm, table.aldric)

    hud.get_by_label("Amount").fill("5")
    hud.get_by_label("Bleed").fill("2")
    button(hud, "Damage").click()
    eventually(lambda: table.view(table.aldric, "hp", "bleeds"), (15, [2]))
    painted(table.gm)
    hud.get_by_label("Bleed").fill("3")
    presses = HudPresses(table)
    presses.press(button(hud, "Add bleeding"), "damage")
    presses.finish()
    eventually(lambda: table.view(table.aldric, "hp", "bleeds"), (15, [3, 2]))

    button(hud, "Stop bleeding…").click()
    expect(panel(table.gm).get_by_role("form", name="Stop bleeding")).to_be_visible()


def test_under_fifth_one_blow_can_be_pulled_and_the_fallen_can_be_stabilised(evening):
    table = evening("fifth", hp=20)
    hud = palette(table.gm, table.aldric)

    def strike(amount):
        hud.get_by_label("Amount").fill(str(amount))
        button(hud, "Damage").click()

    expect(hud.get_by_label("Critical hit")).to_be_visible()
    expect(hud.get_by_label("Damage type")).to_have_count(0)
    hud.get_by_label("Knock out").check()
    strike(50)
    eventually(lambda: table.view(table.aldric, "hp", "conditions"), (1, ["prone", "unconscious"]))
    expect(hud.get_by_label("Knock out")).not_to_be_checked()
    table.strike_apart(table.aldric, 1)
    painted(table.gm)

    button(hud, "Stabilise…").click()
    form = panel(table.gm).get_by_role("form", name="Stabilise")
    form.get_by_label("Medicine bonus").fill("")
    form.get_by_label("Medicine bonus").press("Enter")
    eventually(
        lambda: table.view(table.aldric, "conditions"), (["prone", "stable", "unconscious"],)
    )
    (entry,) = table.actions("stabilize")
    assert [event["kind"] for event in entry["events"]] == ["stabilised"]

    burn = {"name": "Burn", "types": ["fire"]}
    api(table.gm, "run", {"do": "settings", "options": {"injuries": {"table": [burn]}}})
    painted(table.gm)
    assert hud.get_by_label("Damage type").bounding_box()["width"] > 100

    table.gm.run("foundry.applications.instances.get('bleedout-panel').close().then(() => null)")
    presses = HudPresses(table)
    presses.run(do="damage", who=table.aldric, amount=1)
    presses.press(button(palette(table.gm, table.aldric), "Roll the next death save"), "death_save")
    presses.finish()


def test_a_cure_heals_the_amount_or_everything_or_names_healing_already_given(evening):
    table = evening(fort=ALWAYS_FAILS)
    table.gm.damage(table.aldric, 16)
    hud = palette(table.gm, table.aldric)

    hud.get_by_label("Amount").fill("3")
    button(hud, "Cure light wounds").click()
    eventually(lambda: table.view(table.aldric, "hp", "treated"), (3, False))
    expect(hud.get_by_label("Amount")).to_have_value("")

    painted(table.gm)
    button(hud, "Heal").click()
    eventually(lambda: table.view(table.aldric, "hp", "treated"), (8, True))

    # Healing that the system has applied already is called a spell afterwards.
    mira = table.gm.add("Mira", owner="Anna", fort=ALWAYS_FAILS)
    table.gm.damage(mira, 16)
    table.gm.heal(mira, 5)
    button(palette(table.gm, mira), "Cure serious wounds").click()
    eventually(lambda: table.view(mira, "hp", "treated"), (5, True))
    assert "stable" in table.view(mira, "conditions")[0]


def test_only_the_steps_that_apply_are_offered_and_a_player_gets_only_their_own(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm = table.gm
    hud = palette(gm, table.aldric)
    expect(hud.get_by_role("button")).to_have_text(["Details", "Damage", "Restore"])

    gm.damage(table.aldric, 16)
    expect(button(hud, "Try a partial action")).to_be_visible()
    expect(button(hud, "Stand up")).to_have_count(0)

    painted(gm)
    button(hud, "Declare stable").click()
    expect(button(hud, "Stand up")).to_be_visible()

    painted(gm)
    own = palette(table.anna, table.aldric)
    expect(own.get_by_role("button")).to_have_text(["Exert", "Stand up"])
    expect(own.get_by_role("spinbutton")).to_have_count(0)
    button(own, "Stand up").click()
    expect(cards(table.anna).last).to_contain_text("Aldric stands up.")
    expect(own.get_by_role("button")).to_have_text(["Exert"])
    eventually(lambda: table.view(table.aldric, "conditions"), (["stable", "staggered"],))
