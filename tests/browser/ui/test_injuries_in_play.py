"""An injury on the card, in the GM's tools and in a player's display."""

import json

from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_PASSES, HOSTILE_NAME, Evening, api, button, cards, panel
from tests.browser.ui.test_double_clicks import Presses

LIMP = {"name": f"{HOSTILE_NAME} [[/r 1d6]]", "types": ["fire"], "days": 41, "effects": {"dex": -2}}
LIMP |= {"text": "<b>Walks</b> with a stick."}
SCAR = {"name": "Scar", "types": ["cold"]}


def test_the_card_names_it_the_gm_changes_it_and_its_player_reads_it(evening):
    table = evening()
    gm, anna, goblin = table.gm, table.anna, table.goblin()
    display = anna.page.locator(".bleedout-character")

    def use(*entries):
        option = {"when": ["critical_hit"], "table": list(entries)}
        api(gm, "run", {"do": "settings", "options": {"injuries": option}})

    def strike(who):
        api(gm, "run", {"do": "damage", "who": who, "amount": 1, "critical": True, "type": "fire"})

    use(LIMP, SCAR)
    table.strike_apart(goblin, 1)
    api(gm, "run", {"do": "mark", "who": goblin, "corrections": {"important": True}})
    table.world.writes.clear()
    strike(goblin)
    expect(cards(anna).last).to_contain_text(f"Injured: {LIMP['name']}.")
    expect(cards(gm).last).to_contain_text("41 days of rest left")
    table.world.catch_up()
    written = json.dumps([write.entries for write in table.world.writes])
    assert ("stick" in written, "41 days" in written, "Scar" in written) == (False, False, False)

    strike(table.aldric)
    expect(cards(anna).last).to_contain_text(f"Aldric is injured: {LIMP['name']}.")
    expect(cards(anna).get_by_role("button")).to_have_count(0)
    expect(display.locator("summary")).to_have_text(f"{LIMP['name']} · 41 days of rest left")
    display.locator("summary").click()
    expect(display).to_contain_text(f"Dexterity −2 {LIMP['text']}")
    assert not gm.run("() => game.messages.some(({ content }) => content.includes('[[/r'))")

    use(LIMP, SCAR | {"types": []})
    blow, presses = cards(gm).filter(has_text="Aldric takes"), Presses(table)
    presses.press(button(blow, "Reroll"), "reroll_injury")
    expect(display.locator("summary")).to_have_text("Scar · Stays until mended")
    expect(button(blow, "Reroll")).to_have_count(0)
    rerolled = cards(gm).filter(has_text="is now Scar")
    presses.press(button(rerolled, "Mend"), "mend")
    expect(display.locator("summary")).to_have_count(0)
    presses.press(button(cards(gm).filter(has_text="is mended"), "Undo"), "undo")
    expect(button(rerolled, "Mend")).to_be_visible()
    presses.press(button(blow, "Undo"), "undo")
    expect(rerolled.get_by_role("deletion")).to_be_visible()
    expect(display.locator("summary")).to_have_count(0)
    presses.finish()

    button(cards(gm).filter(has_text="Goblin"), "Change…").click()
    expect(panel(gm).locator(".drawer")).to_contain_text(LIMP["text"])

    # As when chat is popped out into a window of its own.
    tools = cards(gm).filter(has_text="Goblin").locator(".bleedout-live-tools").element_handle()
    tools.evaluate(
        "(tools) => void document.implementation.createHTMLDocument().body.append(tools)"
    )
    api(gm, "run", {"do": "mend", "who": goblin, "name": LIMP["name"]})
    assert tools.evaluate("(tools) => tools.querySelectorAll('button').length") == 0


def test_a_save_makes_the_table_read_fortitude_under_rules_that_do_not(foundry, service):
    table = Evening(foundry("dnd5e", 13), service, "novus", fort=ALWAYS_PASSES)
    table.strike_apart(table.aldric, 1)
    option = {"when": ["critical_hit"], "save": 30, "table": [{"name": "Scar"}]}
    api(table.gm, "run", {"do": "settings", "options": {"injuries": option}})
    api(table.gm, "run", {"do": "damage", "who": table.aldric, "amount": 1, "critical": True})
    expect(cards(table.gm).last).to_contain_text("Aldric escapes a lasting injury")
