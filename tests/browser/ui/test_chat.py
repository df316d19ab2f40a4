import re

import pytest
from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    api,
    button,
    cards,
    indicator,
    pair,
    state,
    tray,
)
from tests.standin.foundry import eventually

ROLLS = "game.messages.contents.flatMap(({rolls}) => rolls).map((r) => [r.dice[0].values, r.total])"


def test_with_two_gms_online_a_blow_gives_one_card(evening, service):
    table = evening(generation=14)
    second, anna = table.world.join_gm("Second GM"), table.anna
    pair(second, service)

    anna.damage(table.aldric, 10)

    expect(cards(anna)).to_have_text(
        "Aldric Moderate Stunned Aldric takes 10 damage. Aldric is stunned by the blow."
    )
    expect(cards(anna).get_by_role("button")).to_have_count(0)
    assert table.view(table.aldric, "hp", "wp") == (0, 12)

    table.gm.close()
    expect(state(second)).to_have_text("Bleedout")
    button(cards(second), "Undo").click()
    expect(cards(anna)).to_contain_text("Undone")
    assert len(anna.cards()) == 1
    assert anna.hp(table.aldric) == 8


def test_an_entry_that_arrives_twice_is_told_once(evening, service):
    table = evening()
    gm = table.gm

    def echo(browser_end):
        service_end = browser_end.connect_to_server()
        service_end.on_message(lambda frame: [browser_end.send(frame) for _ in range(2)])

    gm.page.route_web_socket(service.socket_address, echo)
    gm.reload()
    expect(state(gm)).to_have_text("Bleedout")

    gm.damage(table.aldric, 10)
    expect(cards(gm)).to_have_count(1)
    table.strike_apart(table.goblin(), 10)

    expect(cards(gm).last).to_contain_text("Goblin")
    expect(cards(gm).get_by_text("Aldric takes 10 damage.")).to_have_count(1)
    expect(cards(gm)).to_have_count(2)


def test_scratches_housekeeping_and_quiet_turns_give_no_card(evening):
    table = evening()
    gm, goblin = table.gm, table.goblin()

    gm.damage(table.aldric, 1)
    gm.type_on_bar(goblin, "7")
    gm.heal(table.aldric, 1)
    gm.edit_sheet(table.aldric, temp=3)
    gm.start_combat(table.aldric, goblin)
    gm.next_round()
    gm.attack(table.aldric, [goblin])
    api(gm, "run", {"do": "settings", "share_odds": True})
    gm.damage(goblin, 9)

    expect(cards(gm).last).to_contain_text("Goblin Moderate Stunned")
    gm.next_round()
    gm.next_round()
    eventually(lambda: table.view(goblin, "conditions"), (["staggered"],))
    table.strike_apart(table.aldric, 9)
    expect(cards(gm).last).to_contain_text("Aldric Light")
    expect(cards(gm)).to_have_count(2)


def test_a_fireball_applied_token_by_token_is_one_card_with_one_undo(evening):
    table = evening()
    gm, anna = table.gm, table.anna
    ogre, goblins = table.goblin("Ogre", hp=40), [table.goblin() for _ in range(3)]
    everyone = [ogre, *goblins, table.aldric]

    gm.damage(everyone, 10)

    lines = cards(anna).locator(".bleedout-badges")
    expect(lines).to_have_text(
        ["Ogre Minor", "Goblin × 3 Moderate Stunned", "Aldric Moderate Stunned"]
    )
    expect(cards(anna)).to_have_count(1)

    button(cards(gm), "Undo").click()
    eventually(lambda: [anna.hp(who) for who in everyone], [40, 8, 8, 8, 8])
    button(cards(gm), "Redo").click()
    eventually(lambda: [anna.hp(who) for who in everyone], [30, 0, 0, 0, 0])
    expect(cards(anna)).not_to_contain_text("Undone")
    expect(cards(anna)).to_have_count(1)


def test_one_click_makes_a_blow_a_correction_and_back_but_not_with_the_service_off(
    evening, service
):
    table = evening()
    gm = table.gm
    gm.damage(table.aldric, 10)

    button(cards(gm), "Make it a correction").click()
    expect(cards(gm)).to_contain_text("Aldric Light Aldric’s hit points are corrected down by 8.")
    assert table.view(table.aldric, "hp", "wp", "conditions") == (0, 14, [])

    button(cards(gm), "Make it a blow").click()
    expect(cards(gm)).to_contain_text("Aldric Moderate Stunned")
    assert table.view(table.aldric, "hp", "wp") == (0, 12)
    expect(cards(gm)).to_have_count(1)

    service.stop()
    expect(state(gm)).to_have_text("Bleedout offline")
    button(cards(gm), "Undo").click()
    told = "That needs the Bleedout service, which is not connected. Nothing was changed."
    eventually(gm.notifications, [told])


def test_undo_on_the_card_of_a_confirmed_death_takes_back_the_blow(evening):
    table = evening(generation=14, fort=ALWAYS_FAILS, heal=0)
    gm, aldric = table.gm, table.aldric
    gm.start_combat(aldric, table.goblin())
    gm.damage(aldric, 5)
    api(gm, "run", {"do": "first_aid", "who": aldric, "heal": ALWAYS_PASSES})
    expect(cards(gm)).to_have_count(2)
    icons = gm.icons(aldric)

    gm.damage(aldric, 50)
    button(tray(gm), "Confirm death").click()
    expect(cards(gm).last).to_contain_text("killed outright by massive damage")
    eventually(lambda: gm.is_defeated(aldric), True)
    button(cards(gm).last, "Undo").click()

    expect(cards(gm).last).to_contain_text("Undone")
    assert table.view(aldric, "hp", "wp", "treated", "conditions") == (3, 14, True, ["staggered"])
    eventually(lambda: (gm.hp(aldric), gm.icons(aldric), gm.is_defeated(aldric)), (3, icons, False))
    expect(tray(gm)).to_have_count(0)


def test_a_characters_save_is_a_foundry_roll_and_a_forged_copy_gets_no_buttons(evening):
    table = evening()
    gm, anna = table.gm, table.anna

    gm.damage([table.goblin(), table.aldric], 16)

    expect(cards(anna)).to_contain_text("against 18")
    events = table.actions("damage")[0]["events"]
    [save] = [e["roll"] for e in events if e["roll"] and e["who"] == table.aldric]
    [face] = save["faces"]
    assert anna.run(ROLLS) == [[[face], face + 2]]
    expect(cards(anna).locator(".bleedout-roll")).to_have_count(1)

    anna.run(
        "ChatMessage.create({content: 'Press Undo', flags: game.messages.contents[0].flags}) && 0"
    )
    eventually(lambda: gm.cards()[1:], ["Press Undo"])


def test_a_failed_or_refused_exertion_is_shown(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, anna, goblin = table.gm, table.anna, table.goblin()
    gm.damage(goblin, 10)
    api(gm, "run", {"do": "override", "who": table.aldric, "set": {"wp": 12}})

    anna.attack(table.aldric)
    expect(cards(anna).last).to_contain_text("Aldric loses the action and passes out")
    api(anna, "run", {"do": "exert", "who": table.aldric})
    expect(cards(anna).last).to_contain_text("Aldric is unconscious, and must wake first.")
    gm.attack(goblin)
    expect(cards(anna).last).to_have_text("Goblin Moderate Stunned The action fails.")


def test_a_rest_is_one_summary_with_the_daily_rolls_folded_away(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm = table.gm
    gm.damage(table.aldric, 12)
    expect(cards(gm)).to_have_count(1)

    api(gm, "run", {"do": "rest", "who": table.aldric, "days": 3})

    card = cards(gm).nth(1)
    expect(card.get_by_text("Aldric rests for 3 days")).to_be_visible()
    days = card.get_by_text(re.compile(r"Day \d"))
    expect(days).to_have_count(3)
    expect(days.first).to_be_hidden()
    expect(card.get_by_text("Roll by roll")).to_be_visible()
    assert gm.run(ROLLS) == []


def test_cards_keep_their_words_under_another_ruleset_even_from_the_first_release(evening, service):
    table = evening(fort=ALWAYS_FAILS)
    gm = table.gm
    gm.damage(table.aldric, 16)
    expect(cards(gm)).to_contain_text("Fortitude 1d20")
    as_posted = cards(gm).text_content()
    manifest = gm.run("game.settings.get('bleedout', 'manifest')")
    # 0.1.0 stored neither badges nor rolls in words, and no manifest.
    gm.run("""async () => {
      const [message] = game.messages.contents;
      const { lines } = message.flags.bleedout.card;
      const keep = (key, value) => (["badges", "rollText"].includes(key) ? undefined : value);
      const old = JSON.parse(JSON.stringify(lines, keep));
      await message.update({ "flags.bleedout.card.lines": old });
    }""")
    table.strike_apart(gm.add("Mira", owner="Anna"), 10)
    recent = cards(gm).nth(1)
    expect(recent).to_be_visible()
    api(gm, "run", {"do": "ruleset", "ruleset": "novus"})
    eventually(lambda: gm.run("game.settings.get('bleedout', 'manifest').name"), "novus")
    gm.reload()
    expect(state(gm)).to_have_text("Bleedout")
    expect(cards(gm).first).to_have_text(as_posted)
    expect(recent).to_contain_text("Mira Moderate Stunned")
    recent.get_by_text("Details").click()
    expect(recent.locator("details")).to_contain_text("Mira is stunned by the blow.")

    service.stop()
    gm.run("game.settings.set('bleedout', 'manifest', { name: null }).then(() => null)")
    gm.reload()
    expect(cards(gm).first).to_have_text(as_posted)
    coloured = cards(gm).first.locator('.bleedout-badge:not([data-tone="plain"])')
    expect(coloured).to_have_count(0)
    gm.set_setting("bleedout.manifest", manifest)
    expect(coloured.first).to_have_text("Serious")


@pytest.mark.parametrize("generation", [13, 14])
def test_leaving_keeps_the_cards_words_and_none_of_their_flags(evening, generation):
    table = evening(generation=generation)
    gm = table.gm
    gm.damage(table.aldric, 10)
    expect(button(cards(gm), "Undo")).to_be_visible()

    indicator(gm).click()
    button(tray(gm), "Game system").click()
    button(gm.page, "Leave…").click()
    gm.page.get_by_role("button", name="Yes").click()

    expect(state(gm)).to_have_text("Pair Bleedout")
    eventually(lambda: gm.run("game.messages.map((message) => message.toObject().flags)"), [{}])
    expect(cards(gm)).to_contain_text("Aldric takes 10 damage.")
    expect(cards(gm).get_by_role("button")).to_have_count(0)
