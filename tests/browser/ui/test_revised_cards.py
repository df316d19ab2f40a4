"""A card tells of its action as the journal has it now."""

import json
import re

from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_FAILS, ALWAYS_PASSES, api, button, cards, state
from tests.browser.ui.test_secrets import SECRETS, TRUE_NAME


def test_undoing_a_blow_rewrites_later_cards_and_keeps_their_secrets(evening):
    table = evening()
    gm, anna, aldric = table.gm, table.anna, table.aldric
    villain = gm.make_actor(TRUE_NAME)
    nameless, lurker = gm.place(villain), gm.place(villain, hidden=True)
    everyone = [aldric, nameless, lurker]
    table.strike_apart(everyone, 5)
    table.strike_apart(everyone, 5)
    table.strike_apart(table.goblin(), 10)
    expect(cards(anna)).to_have_count(3)
    second = cards(anna).nth(1)
    wounded = ["Aldric Moderate Stunned", "A creature Moderate Stunned"]
    expect(second.locator(".bleedout-badges")).to_have_text(wounded)
    gm.update(gm.token_uuid(lurker), {"hidden": False})
    table.world.writes.clear()

    button(cards(gm).first, "Undo").click()

    # 5 of 8 hit points, and no wound point.
    lighter = ["Aldric Light Staggered", "A creature Light Staggered"]
    expect(second.locator(".bleedout-badges")).to_have_text(lighter)
    expect(second).to_contain_text("Revised")
    expect(cards(anna).last).to_have_text("Goblin Moderate Stunned")
    chat = [write.entries for write in table.world.writes if write.kind == "ChatMessage"]
    assert len(chat) == 1
    assert SECRETS.findall(json.dumps(chat)) == []

    button(cards(gm).first, "Redo").click()
    expect(second.locator(".bleedout-badges")).to_have_text(wounded)
    expect(cards(anna)).to_have_count(3)


def test_a_turns_bleeding_is_one_line_which_goes_and_returns_with_the_wound(evening):
    table = evening("novus", hp=20)
    gm, anna, goblin = table.gm, table.anna, table.goblin(hp=20)
    gm.start_combat(table.aldric, goblin)
    api(gm, "run", {"do": "damage", "who": [table.aldric, goblin], "amount": 1, "bleed": 2})
    gm.next_turn()
    turn = cards(anna).nth(1)
    expect(turn).to_have_text("Aldric Bleeding Aldric bleeds for 2.")
    gm.next_turn()
    expect(cards(anna).nth(2)).to_have_text("Goblin Bleeding Loses blood.")
    expect(cards(anna)).to_have_count(3)

    button(cards(gm).first, "Undo").click()
    expect(turn.get_by_role("deletion")).to_contain_text("Aldric bleeds for 2.")

    button(cards(gm).first, "Redo").click()
    expect(turn.get_by_role("deletion")).to_have_count(0)
    expect(turn).to_contain_text("Aldric bleeds for 2.")


def test_a_confirmed_death_leaves_its_card_when_an_earlier_blow_is_undone(evening):
    table = evening("novus", hp=20, con=10)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    table.strike_apart(aldric, 25)
    table.strike_apart(aldric, 19)
    button(gm.page, "Confirm death").click()
    expect(cards(anna).nth(1)).to_contain_text("Aldric is dead.")
    api(gm, "run", {"do": "raise_dead", "who": aldric})
    expect(cards(anna).nth(2)).to_contain_text("Aldric is raised")

    button(cards(gm).first, "Undo").click()

    expect(cards(anna).nth(1)).to_have_text("Aldric Aldric takes 19 damage. Revised")
    expect(cards(anna).nth(2).get_by_role("deletion")).to_contain_text("Aldric is raised")
    assert table.view(aldric, "hp") == (1,)


def test_an_older_card_made_a_correction_shows_its_own_time_and_not_the_present(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm = table.gm
    table.strike_apart(table.aldric, 10)
    table.strike_apart(table.aldric, 8)
    expect(cards(gm)).to_have_count(2)

    button(cards(gm).first, "Make it a correction").click()

    expect(cards(gm).first.locator(".bleedout-badges")).to_have_text("Aldric Light")
    assert table.view(table.aldric, "wound") == ("serious",)


def test_a_blow_that_was_queued_gets_its_own_card_when_the_one_ahead_is_undone(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm = table.gm
    api(gm, "run", {"do": "settings", "rolls": "players"})
    table.strike_apart(table.aldric, 16)
    table.strike_apart(table.aldric, 5)
    button(cards(gm), "Roll the rest").click()
    both = cards(gm).filter(has_text="Aldric takes 16 damage.").filter(has_text="takes 5 damage.")

    button(both, "Undo").click()

    expect(both).to_contain_text("Undone")
    expect(cards(gm).last).to_contain_text("Aldric Light Staggered Aldric takes 5 damage.")
    expect(cards(gm).last).to_contain_text("Revised")
    assert table.view(table.aldric, "hp", "wp") == (3, 14)


def test_an_undo_made_while_foundry_was_closed_reaches_the_cards(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm = table.gm
    table.strike_apart(table.aldric, 5)
    table.strike_apart(table.aldric, 5)
    table.strike_apart(table.goblin(), 10)
    expect(cards(gm)).to_have_count(3)
    gm.close()

    table.journal.ask(type="undo", seq=table.actions("damage")[-1]["seq"])
    gm.open()

    expect(state(gm)).to_have_text("Bleedout")
    expect(cards(gm).first).to_contain_text("Undone")
    expect(cards(gm).nth(1)).to_contain_text("Aldric Light")
    expect(cards(gm).last).to_contain_text("Goblin Moderate Stunned")
    expect(cards(gm).last).not_to_contain_text(re.compile("Revised|Undone"))
